// The code that is compiled with a kernel, in place of what CANN's build generates.
#pragma once

#include <set>
#include <string>

#include "tools/build/kernel/kernel_source.h"
#include "tools/build/kernel/kernel_survey.h"

namespace tilecheck {

/// The host's tiling classes that the kernel needs, as plain structs, less those that the SDK defines. Throws
/// KernelSkipped if the kernel reads its tiling data and no struct is registered for it.
std::string TextBeforeKernel(const KernelSource& source, const KernelSurvey& survey, uint64_t key,
                             const std::set<std::string>& sdk_structs);

/// The function that the runner calls.
std::string TextAfterKernel(const KernelSurvey& survey);

}  // namespace tilecheck
