// Checks that compare an outcome with a second call on the same, or nearly the same, input.
#pragma once

#include <optional>

#include "harness/model/outcome.h"

namespace tilecheck {

/// What the buffers hold before the call that looks for unwritten outputs.
constexpr uint8_t kPoisonByte = 0xA5;

/// Runtimes cache plans, so equal input must give an equal plan. Both plans need their layout.
std::optional<Finding> FindUnstableOutput(const Outcome& first, const Outcome& again);

/// `zeroed` started from buffers of zeros and `poisoned` from buffers of kPoisonByte. Both plans need their layout.
std::vector<Finding> FindUnwrittenOutputs(const Outcome& zeroed, const Outcome& poisoned);

/// The case with each rank-0 tensor as `[1]`, if it has a rank-0 input.
std::optional<Case> WithScalarsAsVectors(const Case& test_case);

/// `block_dim is 4, then 8`.
std::string DescribeChange(const Difference& difference);

}  // namespace tilecheck
