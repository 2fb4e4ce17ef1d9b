// What it takes to compile one operator's kernel for one family of chips, and why that may fail.
#pragma once

#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "harness/model/signature.h"
#include "harness/model/tiling_classes.h"
#include "tools/build/host/direct_kernels.h"

namespace tilecheck {

struct KernelSource {
  std::filesystem::path folder{};             ///< The operator's.
  std::filesystem::path root{};               ///< Its repository or project.
  std::vector<std::filesystem::path> with{};  ///< If one of these is an asc-devkit, the kernel is compiled over it.
  std::vector<std::string> flags{};           ///< The user's compiler flags, of which -D and -I apply.
  OpSignature signature{};
  uint64_t npu_arch = 0;
  TilingClasses tiling_classes{};
  std::string trees_state{};  ///< Changes with any C++ file of `root` or `with`, and with tilecheck. May be empty.
  std::optional<DirectKernels> direct{};  ///< Set if each plan names its own kernels.
};

/// The flags for one source of a directly launched operator: the project's, and then the user's.
inline std::vector<std::string> FlagsOfDirectSource(const KernelSource& source, const std::string& file) {
  std::vector<std::string> flags;
  if (source.direct && source.direct->flags.contains(file)) flags = source.direct->flags.at(file);
  flags.insert(flags.end(), source.flags.begin(), source.flags.end());
  return flags;
}

/// The kernel cannot be run, which makes the run incomplete. The message says why, and what would help.
class KernelSkipped : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Nothing is wrong with the kernel or the call, but the model does not cover its kind. That is only listed.
class KernelNotCovered : public KernelSkipped {
 public:
  using KernelSkipped::KernelSkipped;
};

}  // namespace tilecheck
