// Whether a template tiling key names one of the kernels that ASCENDC_TPL_SEL lists.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace tilecheck {

/// Whether this program declares a template key with a list of kernels.
bool TemplateKeysKnown();

/// How many kernels that list has, if there is just one list and it can be counted.
std::optional<uint64_t> TemplateKernelCount();

/// Forgets the keys encoded so far. Call it before each run.
void ForgetTemplateUse();

/// Why no kernel has this key, by the declaration that encoded it since ForgetTemplateUse. Nothing if a kernel has it,
/// and also if that is uncertain: the key was made in another way, or the list depends on the kernel's compile flags.
std::optional<std::string> WhyNoKernelHas(uint64_t key);

}  // namespace tilecheck
