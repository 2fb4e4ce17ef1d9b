#include "tools/app/git_revision.h"

#include <fmt/format.h>

#include "harness/isolation/subprocess.h"
#include "harness/model/error.h"
#include "harness/model/names.h"
#include "tools/build/host/build_cache.h"
#include "tools/build/host/cache_use.h"

namespace tilecheck {

std::filesystem::path FolderAtRevision(const std::filesystem::path& folder, const std::string& revision) {
  namespace fs = std::filesystem;
  const auto output = [&](const fs::path& where, std::vector<std::string> arguments) {
    const CommandResult result = RunCommand({.arguments = std::move(arguments), .folder = where});
    if (!result.termination.Succeeded())
      throw InputError(fmt::format("{}: cannot read revision \"{}\": {}", folder.string(), revision, Trim(result.err)));
    return std::string(Trim(result.out));
  };
  const fs::path top = output(folder, {"git", "rev-parse", "--show-toplevel"});
  const std::string commit = output(top, {"git", "rev-parse", "--verify", "--end-of-options", revision + "^{commit}"});
  const fs::path home = CacheFolder() / "revisions" / commit;
  const fs::path tree = home / "tree";
  UseCacheEntry(home);
  const FolderLock lock(home);
  if (!fs::exists(tree)) {
    fs::create_directories(home / "partial" / ".git");  // Marks the repository's root.
    output(top, {"git", "archive", "--output", home / "tree.tar", commit});
    output(home / "partial", {"tar", "-xf", home / "tree.tar"});
    fs::remove(home / "tree.tar");
    fs::rename(home / "partial", tree);
  }
  const fs::path old_folder = tree / fs::relative(folder, top);
  if (!fs::is_directory(old_folder))
    throw InputError(fmt::format("{} does not exist at revision \"{}\"", folder.string(), revision));
  return old_folder;
}

}  // namespace tilecheck
