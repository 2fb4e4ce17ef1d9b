#include "tools/build/host/build_cache.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "harness/files/text_file.h"
#include "harness/model/error.h"
#include "tools/build/host/cache_record.h"
#include "tools/build/host/cache_use.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

fs::path FolderFromEnvironment(const char* name, const char* below) {
  const char* value = std::getenv(name);
  return value == nullptr || *value == '\0' ? fs::path() : fs::absolute(value) / below;
}

}  // namespace

fs::path CacheFolder() {
  CacheCapInMib();  // A wrong cap is reported now, and not when the run has ended.
  fs::path folder = FolderFromEnvironment("TILECHECK_CACHE", "");
  if (folder.empty()) folder = FolderFromEnvironment("XDG_CACHE_HOME", "tilecheck");
  if (folder.empty()) folder = FolderFromEnvironment("HOME", ".cache/tilecheck");
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) {
    throw HarnessError(fmt::format("cannot create the build cache \"{}\": {}; set TILECHECK_CACHE to a writable folder",
                                   folder.string(), error.message()));
  }
  // The standard tag keeps backup programs out, and our own search if the cache lies in a repository.
  RestoreFile(folder / "CACHEDIR.TAG", "Signature: 8a477f597d28d172789f06886806bc55\n");
  return fs::canonical(folder);
}

fs::path StoreFiles(const fs::path& cache, const std::map<std::string, std::string>& files) {
  std::string all;
  for (const auto& [name, contents] : files) all += name + '\0' + contents + '\0';
  const fs::path folder = cache / "headers" / ContentHash(all);
  UseCacheEntry(folder);
  const FolderLock lock(folder);
  for (const auto& [name, contents] : files) RestoreFile(folder / name, contents);
  return folder;
}

fs::path StoreOwnHeaders(const fs::path& cache, OwnHeaders which) {
  const fs::path installation = InstallationFolder();
  const fs::path share = "share/tilecheck";
  if (!fs::is_directory(installation / share / "include")) {
    throw HarnessError(
        fmt::format("{} is missing; build or install all of tilecheck", (installation / share).string()));
  }
  std::map<std::string, std::string> files;
  for (const auto& entry : fs::recursive_directory_iterator(installation / share)) {
    if (!entry.is_regular_file()) continue;
    fs::path path = entry.path().lexically_relative(installation / share);
    if (*path.begin() == "api") {
      if (which == OwnHeaders::kCann) continue;
      path = "include" / path.lexically_relative("api");
    }
    files[share / path] = ReadFile(entry.path());
  }
  const fs::path copy = StoreFiles(cache, files) / share;
  const FolderLock lock(copy);
  // Searched before the user's folders, so that nothing there stands in for a header that only we name.
  for (const char* name : {"fakers", "harness", "fuzzers"}) {
    const fs::path link = copy / "first" / name;
    const fs::path target = fs::path("../include") / name;
    std::error_code made_before;
    if (fs::read_symlink(link, made_before) == target) continue;
    RestoreFolder(link.parent_path());
    fs::remove_all(link, made_before);
    fs::create_directory_symlink(target, link, made_before);
  }
  return copy;
}

}  // namespace tilecheck
