#include "tools/cli/check_selection.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "tools/changes/change_reach.h"
#include "tools/changes/git_changes.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

fs::path GoldensOf(const OperatorSession& session, const GateSettings& settings) {
  return session.GoldenFolder(settings.golden, session.Folder().path / "cases.json") / session.OpType();
}

bool IsChanged(const fs::path& folder, ChangeReach& reach, const CommonOptions& options, const GateSettings& settings) {
  if (reach.Touches(folder)) return true;
  try {
    const OperatorSession session(folder, options);
    Folders files = settings.case_files.empty() ? session.OwnCaseFiles() : settings.case_files;
    files.insert(files.end(), {session.Settings().file, GoldensOf(session, settings)});
    return std::ranges::any_of(
               files, [&](const fs::path& file) { return !file.empty() && reach.Touches(fs::absolute(file)); }) ||
           reach.Affects({session.Folder(), session.With(), session.Settings().flags, session.AllProfiles(),
                          session.PropertyFiles()});
  } catch (const InputError&) {
    return true;  // Checking it reports the error.
  }
}

}  // namespace

Folders ChangedOperators(const Folders& folders, const std::string& revision, const CommonOptions& options,
                         const GateSettings& settings) {
  std::map<fs::path, ChangeReach> work_trees;
  Folders changed;
  for (const fs::path& folder : folders) {
    const fs::path top = WorkTreeOf(folder);
    if (!work_trees.contains(top)) work_trees.try_emplace(top, ChangedFiles(top, revision));
    if (IsChanged(folder, work_trees.at(top), options, settings)) changed.push_back(folder);
  }
  return changed;
}

Folders ShardOf(const Folders& folders, const std::string& shard) {
  std::istringstream text(shard);
  int number = 0;
  int count = 0;
  char slash = 0;
  if (!(text >> number >> slash >> count) || !text.eof() || slash != '/' || number < 1 || number > count)
    throw InputError(fmt::format("--shard {}: expected K/N with K from 1 to N, such as 2/4", shard));
  Folders share;
  for (auto i = static_cast<size_t>(number - 1); i < folders.size(); i += static_cast<size_t>(count))
    share.push_back(folders[i]);
  return share;
}

void SurveyRepositories(const Folders& folders, const CommonOptions& options) {
  for (const fs::path& folder : folders) {
    try {
      OperatorSession session(folder, options);
      session.SharedBuilder().Survey(session.Folder().root);
    } catch (const InputError&) {
      continue;  // Checking it reports the error.
    }
  }
}

std::map<fs::path, std::string> GoldenClashes(const Folders& folders, const CommonOptions& options,
                                              const GateSettings& settings) {
  std::map<fs::path, fs::path> owners;
  std::map<fs::path, std::string> clashes;
  for (const fs::path& folder : folders) {
    try {
      const OperatorSession session(folder, options);
      const auto [owner, fresh] = owners.emplace(GoldensOf(session, settings), folder);
      if (fresh) continue;
      clashes[folder] = fmt::format(
          R"({} is also a {}, and the two would share goldens; set "golden": "golden/{{op}}" in tilecheck.json)",
          ShortPath(owner->second), session.OpType());
    } catch (const InputError& error) {
      clashes[folder] = error.what();
    }
  }
  return clashes;
}

}  // namespace tilecheck
