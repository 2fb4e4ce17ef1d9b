#include "tools/build/changes/git_changes.h"

#include <fmt/format.h>

#include "harness/isolation/subprocess.h"
#include "harness/model/error.h"
#include "harness/model/names.h"
#include "tools/build/host/source_tree.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

std::string Git(const fs::path& folder, std::vector<std::string> arguments, const std::string& trouble) {
  arguments.insert(arguments.begin(), "git");
  const CommandResult result = RunCommand({.arguments = std::move(arguments), .folder = folder});
  if (result.termination.Succeeded()) return result.out;
  throw InputError(std::string(Trim(fmt::format("--changed-since: {}\n{}", trouble, result.err))));
}

}  // namespace

fs::path WorkTreeOf(const fs::path& folder) {
  const std::string up = Git(folder, {"rev-parse", "--show-cdup"}, folder.string() + " is not in a git work tree");
  return fs::canonical(folder / Trim(up));
}

Changes ChangedFiles(const fs::path& top, const std::string& revision) {
  const std::string base(
      Trim(Git(top, {"merge-base", "--end-of-options", revision, "HEAD"},
               fmt::format("no commit is shared by HEAD and \"{}\"; check the name, and in a shallow "
                           "clone, fetch the history first",
                           revision))));
  const std::string trouble = "git cannot list the changes";
  const auto differing = [&](const std::string& filter) {
    return Git(top,
               {"diff", "--name-only", "--no-renames", "--ignore-submodules=none", "--diff-filter=" + filter, "-z",
                base, "--"},
               trouble);
  };
  Changes changes;
  for (const std::string& name :
       Split(differing("A") + Git(top, {"ls-files", "--others", "--exclude-standard", "-z"}, trouble), '\0')) {
    changes[top / name] = "";
  }
  for (const std::string& name : Split(differing("a"), '\0')) {
    changes[top / name] =
        IsCodeName(name) ? Git(top, {"cat-file", "blob", fmt::format("{}:{}", base, name)}, trouble) : "";
  }
  return changes;
}

}  // namespace tilecheck
