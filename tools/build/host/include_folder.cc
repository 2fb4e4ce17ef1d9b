#include "tools/build/host/include_folder.h"

#include <algorithm>

#include "tools/build/host/build_cache.h"

namespace tilecheck {

std::filesystem::path StoreIncludeFolder(const std::filesystem::path& cache,
                                         const std::map<std::string, std::string>& headers) {
  std::filesystem::path folder = "share/tilecheck";
  for (const auto& [name, contents] : headers) {
    const std::filesystem::path path(name);
    while (std::distance(folder.begin(), folder.end()) < 2 + std::count(path.begin(), path.end(), "..")) folder /= "_";
  }
  // Every folder that a name passes through must exist, even one that it leaves again.
  std::map<std::string, std::string> files = {{folder / ".keep", ""}};
  for (const auto& [name, contents] : headers) {
    files[(folder / name).lexically_normal()] = contents;
    std::filesystem::path passed = folder;
    for (const std::filesystem::path& part : std::filesystem::path(name).parent_path()) {
      files[((passed /= part) / ".keep").lexically_normal()];
    }
  }
  return StoreFiles(cache, files) / folder;
}

}  // namespace tilecheck
