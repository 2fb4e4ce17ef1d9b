// `tilecheck.json`: a repository's settings, typed once. docs/files.md has the format.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "harness/model/route.h"
#include "harness/model/verdict.h"

namespace tilecheck {

constexpr int64_t kProjectFileVersion = 1;

/// The settings as they apply to one operator. Paths are absolute.
struct Project {
  std::filesystem::path file{};  ///< Empty if there is no project file.
  std::vector<std::filesystem::path> with{};
  std::vector<std::string> flags{};
  std::vector<std::string> profiles{};
  std::filesystem::path cases{};   ///< A folder of case files; empty if not set.
  std::filesystem::path golden{};  ///< Empty if not set.
  /// The same two folders for any operator, with `{op}` left in.
  std::filesystem::path cases_pattern{};
  std::filesystem::path golden_pattern{};
  std::filesystem::path compile_commands{};  ///< Empty if not set.
  std::vector<Route> routes{};
  GateLevel gate = kDefaultGate;
  bool no_kernel = false;  ///< The file lists this operator among those whose kernel is not to be run.
};

/// Reads the nearest project file at or above `operator_folder`. Throws InputError that names the file and the key.
Project LoadProject(const std::filesystem::path& operator_folder);

}  // namespace tilecheck
