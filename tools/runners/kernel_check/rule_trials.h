// Shows that the kernel check works over a front end, by running a faulty and a correct kernel for each of its rules.
// The kernels are in fakers/device/trials.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "harness/model/platform_profile.h"

namespace tilecheck {

struct RuleTrials {
  size_t count = 0;
  /// A sentence for each faulty kernel that was not found, and each correct one that was not clean.
  std::vector<std::string> failures{};
};

/// Runs them over the SDK in `with`, or over the built-in core if there is none.
RuleTrials TryKernelRules(const PlatformProfile& profile, const std::vector<std::filesystem::path>& with);

}  // namespace tilecheck
