// `tilecheck.json`: a repository's settings, typed once. docs/files.md has the format.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "harness/model/finding.h"
#include "harness/model/route.h"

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
  Likelihood gate = Likelihood::kMalformed;  ///< The least likely findings that fail a run.
};

/// "typical", "edge" or "all". Throws InputError for any other name.
Likelihood ParseGate(std::string_view name);

/// Reads the nearest project file at or above `operator_folder`. Throws InputError that names the file and the key.
Project LoadProject(const std::filesystem::path& operator_folder);

}  // namespace tilecheck
