// Rates how near a case is to a real call. docs/likelihood.md gives the rules.
#pragma once

#include <string>

#include "harness/contract/relations/relation.h"
#include "harness/model/outcome.h"

namespace tilecheck {

/// The first relation that the case breaks, or null. A case in a legal domain breaks none, and one that the operator
/// accepted breaks none that rests on the operator's checks.
const Relation* BrokenRelation(const Relations& relations, const Case& bound_case, const Outcome& outcome);

/// The finding that shows that a tensor of the case has too few dims for the operator, or null.
const Finding* ReadPastRank(const Relations& relations, const Outcome& outcome);

/// Whether a generated case is in contract and keeps every known relation, so that a fault on it is no missing check.
/// See also UnrelatedPorts.
bool KeepsRelations(const Relations& relations, const Case& bound_case, const Outcome& outcome);

/// Sets the likelihood of a generated case in `outcome`, and in each finding with its reason and cause.
void Rate(const Relations& relations, const Case& bound_case, Outcome& outcome);

/// The same for a case that a user gave. The user vouches for its relations and widths, so it is malformed only if it
/// is out of contract, and an edge case only if a size is extreme or degenerate. A worker rates every case this way.
void RateGivenCase(const Relations& relations, const Case& bound_case, Outcome& outcome);

/// For a finding on a case that was rated before: takes over the earlier rating, if that is the less likely one.
void KeepLowerRating(const Finding& earlier, Finding& finding);

/// All that RateGivenCase needs to know.
Relations DefaultsOnly(const OpSignature& signature);

}  // namespace tilecheck
