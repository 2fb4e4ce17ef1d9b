// The cases at the edges of the bucket around a case. They would run on its binary, so its tiling meets them too.
#pragma once

#include <vector>

#include "harness/model/signature.h"

namespace tilecheck {

/// What stands for the end of a bucket that has none, unless the case's own dim is larger.
constexpr int64_t kOpenBucketEnd = 4096;

/// Bound cases, named after `bound_case`, with each bucketed dim at the start or the end of its bucket. Dims that are
/// equal move together, which keeps most relations between shapes. Up to 4 such groups give every combination; more
/// give all low, all high, and each group alone at either end. Constants, views and tensors whose storage shape is
/// not their origin shape stay as they are. An operator may reject a corner: that is information, not a fault.
std::vector<Case> BucketCorners(const Case& bound_case, const OpSignature& signature);

}  // namespace tilecheck
