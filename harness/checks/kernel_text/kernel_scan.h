// Reads an operator's kernel as text, for what its tiling must respect. Nothing is compiled.
#pragma once

#include <filesystem>

#include "harness/model/kernel_facts.h"
#include "harness/model/platform_profile.h"
#include "harness/model/signature.h"

namespace tilecheck {

/// Why there is no list of keys for a kernel that serves every key.
inline constexpr const char* kKernelTestsNoKey = "the kernel tests no key";

/// The files under `op_kernel` that may hold the kernel's entry for this architecture. It is known if there is one.
std::vector<std::filesystem::path> EntryFiles(const std::filesystem::path& operator_folder,
                                              const OpSignature& signature, uint64_t npu_arch);

/// Scans the chip's entry file under `op_kernel`, and what it includes. Conditions on the chip are decided; of any
/// other, every branch counts. Where the list of keys may be incomplete, or a key outside it may still run a kernel,
/// `why_unknown` says so in place of a list.
KernelFacts ScanKernel(const std::filesystem::path& operator_folder, const OpSignature& signature,
                       const PlatformProfile& profile);

}  // namespace tilecheck
