#include "tools/build/host/include_folder.h"

#include <algorithm>

#include "harness/files/json.h"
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

std::vector<std::string> OverlayFlags(const std::filesystem::path& cache,
                                      const std::map<std::filesystem::path, std::string>& texts) {
  if (texts.empty()) return {};
  std::map<std::string, std::string> files;
  Json roots = Json::array();
  for (const auto& [path, text] : texts) {
    const std::string name = std::to_string(files.size()) + "-" + path.filename().string();
    files[name] = text;
    roots.push_back({{"type", "file"}, {"name", path.string()}, {"external-contents", name}});
  }
  files["overlay.json"] =
      Json{{"version", 0}, {"overlay-relative", true}, {"use-external-names", false}, {"roots", roots}}.dump();
  return {"-ivfsoverlay", StoreFiles(cache, files) / "overlay.json"};
}

}  // namespace tilecheck
