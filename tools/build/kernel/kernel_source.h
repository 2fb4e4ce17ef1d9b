// What it takes to compile one operator's kernel for one family of chips, and why that may fail.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

#include "harness/model/signature.h"
#include "harness/model/tiling_classes.h"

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
};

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
