// A generated folder for the compiler's search path.
#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace tilecheck {

/// A folder of `cache` from which `#include "NAME"` finds each of these files, given by name and contents. It lies deep
/// enough for names that start with ".." to stay inside what is stored.
std::filesystem::path StoreIncludeFolder(const std::filesystem::path& cache,
                                         const std::map<std::string, std::string>& headers);

}  // namespace tilecheck
