// Case files. docs/files.md has the format.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "harness/model/case.h"
#include "harness/model/platform_profile.h"

namespace tilecheck {

constexpr int64_t kCaseFileVersion = 1;

struct CaseFile {
  std::filesystem::path path{};                       ///< Where it was read from.
  std::string op{};                                   ///< The operator type; empty if the file leaves it to the folder.
  std::vector<Case> cases{};                          ///< With the file's default profile and mask applied.
  std::map<std::string, PlatformProfile> profiles{};  ///< Profiles that the file defines for its own cases.
};

/// Throws InputError that names the file, the case and the field.
CaseFile ReadCaseFile(const std::filesystem::path& path);
CaseFile ParseCaseFile(std::string_view text, const std::filesystem::path& path);

std::string FormatCaseFile(const CaseFile& file);

/// Adds the cases of `extra` to the file at `path`, creating it if need be and keeping all that it holds.
/// Throws InputError, and changes nothing, if a name is taken or the file is for another operator.
void AppendCases(const std::filesystem::path& path, const CaseFile& extra);

/// `cases/add.json: case "tail"`, the start of every message about a case.
std::string CaseContext(const std::filesystem::path& path, const std::string& name);

/// `wanted`, or `wanted` with a number, so that no case in `cases` has the name.
std::string UnusedCaseName(const std::vector<Case>& cases, const std::string& wanted);

}  // namespace tilecheck
