#include "tools/app/stray_files.h"

#include <algorithm>
#include <map>
#include <set>

#include "harness/files/json.h"
#include "harness/model/names.h"
#include "tools/build/host/source_tree.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kAnyOperator = "{op}";
constexpr const char* kNoSuchType = "no operator has the type that these goldens are for; move or delete them";
constexpr const char* kUnreadCases =
    "no operator reads this case file; name it *cases.json, move it to tests/tilecheck, or give it with --cases";

std::vector<fs::path> EntriesOf(const fs::path& folder) {
  std::set<fs::path> entries;
  std::error_code no_folder;
  for (const fs::path& entry : fs::directory_iterator(folder, no_folder)) {
    if (!entry.filename().string().starts_with('.')) entries.insert(entry);
  }
  return {entries.begin(), entries.end()};
}

std::vector<fs::path> JsonFilesIn(const fs::path& folder) {
  std::vector<fs::path> files = EntriesOf(folder);
  std::erase_if(files, [](const fs::path& path) { return path.extension() != ".json" || !fs::is_regular_file(path); });
  return files;
}

// Operators keep other JSON files too, so only the contents tell. A saved finding is no test of the user's.
bool IsCaseFile(const fs::path& path) {
  const std::string name = Lowercase(path.filename().string());
  if (name.find(".json") == std::string::npos || !fs::is_regular_file(path)) return false;
  try {
    const Json json = ReadJsonFile(path);
    return json.contains("version") && json.contains("cases") && json["cases"].is_array() && !json["cases"].empty() &&
           !json.contains("finding");
  } catch (const InputError&) {
    return name.starts_with("case") && name.ends_with(".json");
  }
}

bool IsGoldenFile(const fs::path& path) {
  try {
    const Json json = ReadJsonFile(path);
    return json.contains("version") && json.contains("op") && json.contains("goldens");
  } catch (const InputError&) {
    return false;
  }
}

// The subfolders, one for each type, that hold goldens.
std::vector<fs::path> GoldenTypeFolders(const fs::path& folder) {
  std::vector<fs::path> folders = EntriesOf(folder);
  std::erase_if(folders, [](const fs::path& type) { return std::ranges::none_of(JsonFilesIn(type), IsGoldenFile); });
  return folders;
}

bool IsPerOperator(const fs::path& pattern) { return pattern.string().find(kAnyOperator) != std::string::npos; }

// Every folder that the pattern can stand for.
std::vector<fs::path> FoldersMatching(const fs::path& pattern) {
  if (!IsPerOperator(pattern)) return {pattern};
  const std::string text = (pattern / "").string();
  const std::string start = text.substr(0, text.find(kAnyOperator));
  const std::string end = text.substr(start.size() + kAnyOperator.size());
  std::vector<fs::path> matches;
  for (std::vector<fs::path> left = {fs::path(start).parent_path()}; !left.empty();) {
    const fs::path folder = std::move(left.back());
    left.pop_back();
    const std::string name = (folder / "").string();
    if (name.starts_with(start) && name.ends_with(end)) matches.push_back(folder);
    std::ranges::copy_if(EntriesOf(folder), std::back_inserter(left),
                         [](const fs::path& entry) { return fs::is_directory(fs::symlink_status(entry)); });
  }
  return matches;
}

using Strays = std::map<fs::path, Untested>;

void AddStray(Strays& strays, Untested::What what, const fs::path& path) {
  strays[fs::weakly_canonical(path)] = {what, path, what == Untested::What::kGolden ? kNoSuchType : kUnreadCases, true};
}

Strays SharedFilesOf(const Project& project, const fs::path& golden) {
  Strays files;
  const fs::path goldens = !golden.empty()                   ? fs::absolute(golden)
                           : !project.golden_pattern.empty() ? project.golden_pattern
                           : !project.cases_pattern.empty()  ? project.cases_pattern / "golden"
                                                             : fs::path();
  for (const fs::path& folder : goldens.empty() ? std::vector<fs::path>{} : FoldersMatching(goldens)) {
    for (const fs::path& type : GoldenTypeFolders(folder)) AddStray(files, Untested::What::kGolden, type);
  }
  if (project.cases_pattern.empty()) return files;
  for (const fs::path& folder : FoldersMatching(project.cases_pattern)) {
    for (const fs::path& file : JsonFilesIn(folder)) {
      if (IsCaseFile(file)) AddStray(files, Untested::What::kCaseFile, file);
    }
  }
  return files;
}

void RemoveClaimed(const OperatorFiles& files, const fs::path& golden, Strays& strays) {
  for (const fs::path& folder : files.PossibleGoldenFolders(golden)) {
    for (const std::string& type : files.Folder().op_types)
      strays.erase(fs::weakly_canonical(fs::absolute(folder / type)));
  }
  for (const fs::path& file : files.FolderCaseFiles()) strays.erase(fs::weakly_canonical(file));
}

}  // namespace

std::vector<fs::path> GoldenFilesOf(const OperatorFiles& files, const std::string& type, const fs::path& golden) {
  std::vector<fs::path> found;
  if (type.empty()) return found;
  for (const fs::path& folder : files.PossibleGoldenFolders(golden))
    std::ranges::copy(JsonFilesIn(folder / type), std::back_inserter(found));
  return found;
}

bool HoldsCasesOrGoldens(const fs::path& folder) {
  return std::ranges::any_of(std::vector{folder, folder / "tests" / "tilecheck"}, [](const fs::path& home) {
    return std::ranges::any_of(JsonFilesIn(home), IsCaseFile) || !GoldenTypeFolders(home / "golden").empty();
  });
}

std::vector<Untested> StrayCaseFiles(const OperatorFiles& files) {
  const fs::path& folder = files.Folder().path;
  std::vector<fs::path> homes = {folder, folder / "tests", folder / "op_host"};
  if (IsPerOperator(files.Settings().cases_pattern)) homes.push_back(files.Settings().cases);
  const std::vector<fs::path> own = files.FolderCaseFiles();
  std::vector<Untested> strays;
  for (const fs::path& home : homes) {
    for (const fs::path& file : JsonFilesIn(home)) {
      if (std::ranges::count(own, file) == 0 && IsCaseFile(file))
        strays.push_back({Untested::What::kCaseFile, file, kUnreadCases, true});
    }
  }
  return strays;
}

std::vector<Untested> StrayGoldens(const OperatorFiles& files, const fs::path& golden) {
  const OperatorFolder& op = files.Folder();
  std::vector<Untested> strays;
  if (!golden.empty() || op.op_types.empty()) return strays;
  for (const fs::path& folder : files.PossibleGoldenFolders(golden)) {
    const fs::path& pattern = files.Settings().golden_pattern;
    if (pattern.empty() ? !IsUnder(folder, op.path) : !IsPerOperator(pattern)) continue;
    for (const fs::path& type : GoldenTypeFolders(folder)) {
      if (std::ranges::count(op.op_types, type.filename().string()) == 0)
        strays.push_back({Untested::What::kGolden, type, kNoSuchType, true});
    }
  }
  return strays;
}

std::vector<Untested> StrayProjectFiles(const std::vector<const OperatorFiles*>& operators, const fs::path& golden) {
  std::map<fs::path, const Project*> projects;
  for (const OperatorFiles* files : operators) projects.emplace(files->Settings().file, &files->Settings());
  Strays strays;
  for (const auto& [file, project] : projects) strays.merge(SharedFilesOf(*project, golden));
  const auto claim = [&](const auto& get_files) {
    try {
      RemoveClaimed(get_files(), golden, strays);
    } catch (const InputError&) {
      return;  // Testing that operator reports the error.
    }
  };
  for (const OperatorFiles* files : operators) claim([&]() -> const OperatorFiles& { return *files; });
  // The rest may belong to operators of the project that this run was not asked about.
  for (const auto& [file, project] : projects) {
    if (strays.empty()) break;
    const fs::path home = file.empty() ? ProjectRoot(operators[0]->Folder().path) : file.parent_path();
    for (const fs::path& folder : FindOperators(home)) claim([&] { return OperatorFiles({.folder = folder}); });
  }
  std::vector<Untested> list;
  for (auto& [path, stray] : strays) list.push_back(std::move(stray));
  return list;
}

}  // namespace tilecheck
