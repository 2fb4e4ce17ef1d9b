// The few facts about an operator that its CMakeLists.txt files state outright, in the words of CANN's templates.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace tilecheck {

/// Which aclnn function the build generates from the OpDef.
enum class GeneratedAclnn : uint8_t {
  kNone,
  kInner,  ///< One that only a hand-written function can call.
  kPublic,
};

struct CMakeFacts {
  std::map<std::string, std::string> tiling_folders;  ///< By chip family, from COMPUTE_UNIT and TILING_DIR.
  std::vector<std::string> dependencies;              ///< Folder names, from DEPENDENCIES.
  /// By chip family, from two lists that are set side by side: one of families, and one of `arch` folders.
  std::map<std::string, std::string> arch_folders;
  GeneratedAclnn aclnn = GeneratedAclnn::kNone;
  bool starts_project = false;
};

CMakeFacts ParseCMakeFacts(std::string_view text);

/// From the files in the operator's folder and in its op_host.
CMakeFacts ReadCMakeFacts(const std::filesystem::path& operator_folder);

/// The nearest folder, from the operator's up to `root`, whose CMakeLists.txt has a `project`. Failing that, the
/// highest that has such a file, or else the operator's own.
std::filesystem::path CMakeTop(const std::filesystem::path& operator_folder, const std::filesystem::path& root);

}  // namespace tilecheck
