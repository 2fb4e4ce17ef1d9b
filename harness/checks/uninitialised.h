// Finds a plan that depends on a variable which was never set.
//
// In the usual build such a variable is 0, and fresh heap memory holds a fixed byte, so that goldens are stable. A
// second build fills both with kUninitialisedByte. A plan that differs between the two has read one.
#pragma once

#include <optional>

#include "harness/isolation/worker.h"

namespace tilecheck {

/// What clang's -ftrivial-auto-var-init=pattern puts in an integer.
constexpr uint8_t kUninitialisedByte = 0xaa;

/// `usual` is a thorough run's outcome in the usual build, and `patterned` any run's in the other.
/// Entries of an array that are merely copied without having been set do not count, since kernels read only some.
std::optional<Finding> CompareWithPatterned(const Outcome& usual, Outcome patterned);

/// Runs the case in the patterned build, and in both again if they differ, to rule out a clock or a random seed.
/// The finding has the class and the likelihood of `outcome`, which is the case's in `usual`.
std::optional<Finding> FindUninitialised(Worker& usual, Worker& patterned, const Case& bound_case,
                                         const Outcome& outcome);

}  // namespace tilecheck
