// What a kernel is compiled over: the built-in AscendC core, or the user's asc-devkit with our layer under it. Either
// is precompiled once for each architecture and kind of core, and shared by all operators.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tools/build/host/toolchain.h"

namespace tilecheck {

struct FrontEnd {
  std::optional<std::filesystem::path> sdk{};
  std::string id{};     ///< Changes with the compiler, our headers and the SDK's.
  Arguments command{};  ///< The compiler, and the flags that every step shares.
  Arguments compile{};  ///< Further flags that bring in the precompiled header.
  /// Further flags for preprocessing alone. They bring in only the header's macros, which is many times quicker.
  Arguments survey{};
  std::set<std::string> tiling_structs{};  ///< Those of the SDK's own library, such as TCubeTiling.
};

/// What tells the front ends of one SDK apart.
struct FrontEndChoice {
  uint64_t npu_arch = 0;
  bool for_cube = false;
  Arguments definitions{};  ///< NAME=VALUE of the macros that change the SDK's own headers.

  auto operator<=>(const FrontEndChoice&) const = default;
};

/// Whether the vector cores of this architecture are modelled.
bool IsModelledArchitecture(uint64_t npu_arch);
/// Whether its cube cores are, too.
bool HasModelledCube(uint64_t npu_arch);

/// The folder among these trees, or just below one, that holds asc-devkit's `include` and `impl`.
std::optional<std::filesystem::path> FindKernelSdk(const std::vector<std::filesystem::path>& with);

/// Changes with the compiler, with our headers for kernels and with the lowering step.
std::string KernelToolsStamp();

/// Builds on first use, and remembers the result for as long as the process lives. Safe to call from several threads.
/// Throws KernelSkipped if the SDK does not compile. The 310P and the 310B always get the built-in core.
const FrontEnd& PrepareFrontEnd(const std::optional<std::filesystem::path>& sdk, const FrontEndChoice& choice);

}  // namespace tilecheck
