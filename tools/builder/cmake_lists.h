// The few facts that an operator's CMakeLists.txt files state about its tiling sources.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace tilecheck {

struct CMakeFacts {
  std::map<std::string, std::string> tiling_folders;  ///< By chip family, from COMPUTE_UNIT and TILING_DIR.
  std::vector<std::string> dependencies;              ///< Folder names, from DEPENDENCIES.
};

CMakeFacts ParseCMakeFacts(std::string_view text);

/// From the files in the operator's folder and in its op_host.
CMakeFacts ReadCMakeFacts(const std::filesystem::path& operator_folder);

}  // namespace tilecheck
