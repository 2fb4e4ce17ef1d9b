// Generated files that the compiler finds in place of, or beside, the user's.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace tilecheck {

/// A folder of `cache` from which `#include "NAME"` finds each of these files, given by name and contents. It lies deep
/// enough for names that start with ".." to stay inside what is stored.
std::filesystem::path StoreIncludeFolder(const std::filesystem::path& cache,
                                         const std::map<std::string, std::string>& headers);

/// The flags that make clang read each of these texts in place of the file with that path.
std::vector<std::string> OverlayFlags(const std::filesystem::path& cache,
                                      const std::map<std::filesystem::path, std::string>& texts);

}  // namespace tilecheck
