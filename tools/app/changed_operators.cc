#include "tools/app/changed_operators.h"

#include <algorithm>

#include "tools/build/changes/git_changes.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

// A profile is a name or a file, perhaps with overrides after a colon. A name gives a path that has not changed.
void AddProfileFile(const std::string& profile, const fs::path& home, std::vector<fs::path>& paths) {
  if (profile.empty()) return;
  paths.push_back(home / profile);
  paths.push_back(home / profile.substr(0, profile.rfind(':')));
}

// Every chip that a check builds for: the operator's own, and those that its cases name.
std::vector<PlatformProfile> ChipsToBuildFor(const OperatorFiles& files) {
  std::vector<PlatformProfile> chips = ChooseChips(files).chips;
  for (const fs::path& path : files.CaseFiles()) {
    const CaseFile file = ReadCaseFile(path);
    std::set<std::string> names;
    for (const Case& test_case : file.cases) {
      if (!test_case.profile.empty() && names.insert(test_case.profile).second)
        chips.push_back(LoadCaseProfile(files, file, test_case.profile));
    }
  }
  return chips;
}

}  // namespace

std::vector<fs::path> ChangedOperators::DataOf(const OperatorFiles& files) const {
  const Project& project = files.Settings();
  std::vector<fs::path> paths = {baseline_, project.file};
  // A project file that was added or removed above the operator changes which one applies.
  for (fs::path above = files.Folder().path; above.has_relative_path() && above != project.file.parent_path();
       above = above.parent_path()) {
    paths.push_back(above / "tilecheck.json");
  }
  // The whole folder counts, since a case file that was deleted or given another type is no longer among its files.
  paths.push_back(project.cases);
  paths.insert(paths.end(), files.Spec().cases.begin(), files.Spec().cases.end());
  for (const fs::path& folder : files.PossibleGoldenFolders(golden_)) {
    const bool is_its_own = project.golden != project.golden_pattern && golden_.empty();
    paths.push_back(is_its_own ? folder : folder / files.Type());
  }
  AddProfileFile(files.Spec().profile, "", paths);
  for (const std::string& profile : project.profiles) AddProfileFile(profile, project.file.parent_path(), paths);
  for (const fs::path& path : files.CaseFiles()) {
    paths.push_back(path);
    paths.push_back(files.GoldenFolder(golden_, path) / files.Type());
    std::set<std::string> profiles;
    for (const Case& test_case : ReadCaseFile(path).cases) profiles.insert(test_case.profile);
    for (const std::string& profile : profiles) AddProfileFile(profile, path.parent_path(), paths);
  }
  std::erase(paths, fs::path());
  return paths;
}

bool ChangedOperators::Contains(const SelectedOperator& selected) {
  const fs::path top = WorkTreeOf(selected.spec.folder);
  if (!work_trees_.contains(top)) work_trees_.try_emplace(top, ChangedFiles(top, revision_));
  ChangeReach& reach = work_trees_.at(top);
  if (!selected.files || reach.Touches(selected.spec.folder)) return true;
  const OperatorFiles& files = *selected.files;
  try {
    const auto has_changed = [&](const fs::path& path) { return reach.Touches(fs::absolute(path).lexically_normal()); };
    return std::ranges::any_of(DataOf(files), has_changed) ||
           reach.Affects({files.Folder(), files.HowToBuild().with, files.HowToBuild().flags, ChipsToBuildFor(files),
                          files.PropertyFiles(), files.HowToBuild().compile_commands});
  } catch (const InputError&) {
    return true;
  }
}

}  // namespace tilecheck
