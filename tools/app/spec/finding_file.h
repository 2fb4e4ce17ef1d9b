// A saved finding: all that `replay` needs to run it again. docs/files.md has the format.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "harness/model/case.h"
#include "harness/model/finding.h"
#include "harness/model/platform_profile.h"
#include "harness/model/reproducer.h"
#include "tools/app/spec/run_spec.h"

namespace tilecheck {

constexpr int64_t kFindingFileVersion = 1;

struct FindingFile {
  RunSpec spec{};  ///< How the finding was made. It always has the operator's folder and type.
  PlatformProfile profile{};
  Reproducer reproducer{};
  /// Where the project lies if it has moved along with the file. Reading sets it; the paths of `spec` are under
  /// `project_when_saved`. Both are empty for a file that holds full paths.
  std::filesystem::path project_from_file{};
  std::filesystem::path project_when_saved{};
};

/// Throws InputError that names the file and the field.
FindingFile ReadFindingFile(const std::filesystem::path& path);

/// Writes the finding into `folder` under a name made from its signature, and returns the path.
std::filesystem::path WriteFindingFile(const std::filesystem::path& folder, const FindingFile& file);

}  // namespace tilecheck
