// Says what in a case brings a fault about, so that the findings which one fix removes can be grouped.
#pragma once

#include <string>

#include "harness/contract/relations/odd_size.h"
#include "harness/model/outcome.h"

namespace tilecheck {

/// Whether a finding of this kind can follow from an unchecked input, and so have a cause other than its own line.
bool MayHaveACause(FindingKind kind);

/// "the size of x", if the finding is arithmetic that a large number spoils, or follows from such. Else "".
std::string CauseInSize(const Finding& finding, Likelihood likelihood, const Case& bound_case);

/// What a missing check for this relation, or for this size, lets through: "the shape of gamma", "a zero in x.dim1".
/// Empty for a size that needs no check.
std::string CauseOf(const Relation& broken, const Case& bound_case);
std::string CauseOf(const OddSize& odd, const Case& bound_case);

}  // namespace tilecheck
