// Finds a plan that depends on a variable which was never set.
//
// In the usual build such a variable is 0, and fresh heap memory holds a fixed byte, so that goldens are stable. A
// second build fills both with a pattern. A plan that differs between the two has read one.
//
// Both values are extreme, and a `min` or a comparison can make the same of them. So the second build also reports
// when it loads a number that holds the pattern, and the case is then run with a series of ordinary values in its
// place.
#pragma once

#include <optional>

#include "harness/isolation/unset_values.h"
#include "harness/isolation/worker.h"

namespace tilecheck {

/// `usual` is a thorough run's outcome in the usual build, and `patterned` any run's in the other.
/// Entries of an array that are merely copied without having been set do not count, since kernels read only some.
std::optional<Finding> CompareWithPatterned(const Outcome& usual, const Outcome& patterned);

/// Runs the case in the patterned build, and in both again if they differ, to rule out a clock or a random seed.
/// `outcome` is the case's in `usual`.
std::optional<Finding> FindUninitialised(Worker& usual, Worker& patterned, const Case& bound_case,
                                         const Outcome& outcome);

}  // namespace tilecheck
