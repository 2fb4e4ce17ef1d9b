#include "tools/changes/git_changes.h"

#include <fmt/format.h>

#include "harness/isolation/subprocess.h"
#include "harness/model/error.h"
#include "harness/model/names.h"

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

std::set<fs::path> ChangedFiles(const fs::path& top, const std::string& revision) {
  const std::string base(
      Trim(Git(top, {"merge-base", "--end-of-options", revision, "HEAD"},
               fmt::format("no commit is shared by HEAD and \"{}\"; check the name, and in a shallow "
                           "clone, fetch the history first",
                           revision))));
  const std::string trouble = "git cannot list the changes";
  const std::string names = Git(top, {"diff", "--name-only", "--no-renames", "-z", base, "--"}, trouble) +
                            Git(top, {"ls-files", "--others", "--exclude-standard", "-z"}, trouble);
  std::set<fs::path> files;
  for (const std::string& name : Split(names, '\0')) files.insert(top / name);
  return files;
}

}  // namespace tilecheck
