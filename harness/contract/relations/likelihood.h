// Rates how near a case is to a real call, by what the case itself shows. It runs nothing.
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

/// What needs no relation: whether the call is ruled out, whether anybody vouches for it, and whether its sizes are
/// typical. A generated call that is not ruled out is left open, with no question yet.
CallReach ReachAtFirstSight(const Relations& relations, const Case& bound_case, const Outcome& outcome);

/// Whether a tensor beside the data has the data's shape or a single value, as such a tensor most often has.
bool IsScalarOrLikeTheData(const Port& port, const Case& bound_case);

/// A quick guess that steers a search: sets the outcome's likelihood, and judges each finding as if the guess were
/// right. It may go by relations that names imply, so nothing that is reported rests on it.
void Rate(const Relations& relations, const Case& bound_case, Outcome& outcome);

/// What is known of any operator.
Relations DefaultsOnly(const OpSignature& signature, const BoundContract& contract = {});

/// The port of a tensor as a kernel's fault names it: "x" for both "x" and "x[1]".
std::string PortOfTensor(const std::string& tensor);

/// For a fault that says that the kernel covers only a part of a tensor: what the contract says of that.
contracts::Extent ExtentOfTensor(const BoundContract& contract, const Case& bound_case, const Finding& fault);

}  // namespace tilecheck
