// A saved finding: all that `replay` needs to run it again. docs/files.md has the format.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "harness/model/case.h"
#include "harness/model/finding.h"
#include "harness/model/platform_profile.h"
#include "harness/model/reproducer.h"

namespace tilecheck {

constexpr int64_t kFindingFileVersion = 1;

struct FindingFile {
  std::string op{};
  std::filesystem::path folder{};
  std::vector<std::filesystem::path> with{};
  PlatformProfile profile{};
  Reproducer reproducer{};
  std::vector<std::filesystem::path> properties{};  ///< Those that were given with `--properties`.
};

/// Throws InputError that names the file and the field.
FindingFile ReadFindingFile(const std::filesystem::path& path);

/// Writes the finding into `folder` under a name made from its signature, and returns the path.
std::filesystem::path WriteFindingFile(const std::filesystem::path& folder, const FindingFile& file);

}  // namespace tilecheck
