#include "tools/app/session/operator_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "harness/contract/relations/model_config.h"
#include "harness/files/text_file.h"
#include "harness/model/names.h"
#include "tools/build/host/compiler_flags.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kPropertyFileEnding = "properties.cpp";

std::vector<fs::path> FilesIn(const fs::path& folder, std::string_view ending) {
  std::vector<fs::path> files;
  if (!fs::is_directory(folder)) return files;
  for (const auto& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    if (entry.is_regular_file() && name.ends_with(ending) && name != "tilecheck.json" && !name.starts_with('.'))
      files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

bool IsContractFile(const fs::path& path) { return path.filename().string().ends_with(kContractFileName); }

// The case files of a folder in which every other JSON file is one.
std::vector<fs::path> CaseFilesIn(const fs::path& folder) {
  std::vector<fs::path> files = FilesIn(folder, ".json");
  std::erase_if(files, IsContractFile);
  return files;
}

void AddPathOnce(std::vector<fs::path>& paths, const fs::path& path) {
  if (std::ranges::find(paths, path) == paths.end()) paths.push_back(path);
}

fs::path ExistingFolder(const char* flag, const std::string& path) {
  if (!fs::is_directory(path)) throw InputError(fmt::format("{} {}: not a folder", flag, path));
  return fs::canonical(path);
}

BuildSettings BuildSettingsOf(const RunSpec& spec, const Project& project) {
  BuildSettings settings{.flags = AnchorFlags(project.flags, project.file.parent_path()),
                         .jobs = static_cast<unsigned>(spec.jobs)};
  for (const std::string& tree : spec.with) AddPathOnce(settings.with, ExistingFolder("--with", tree));
  for (const fs::path& tree : project.with) AddPathOnce(settings.with, fs::canonical(tree));
  // The command line beats the project file: the last definition of a macro wins, and the first folder with a header.
  for (const std::string& define : spec.defines) {
    if (define.empty()) throw InputError("-D: expected NAME or NAME=VALUE");
    settings.flags.push_back("-D" + define);
  }
  auto front = settings.flags.begin();
  for (const std::string& folder : spec.include_folders)
    front = settings.flags.insert(front, "-I" + ExistingFolder("-I", folder).string()) + 1;
  settings.compile_commands = project.compile_commands;
  if (!spec.compile_commands.empty()) {
    if (!fs::is_regular_file(spec.compile_commands))
      throw InputError(fmt::format("--compile-commands {}: not a file", spec.compile_commands));
    settings.compile_commands = fs::canonical(spec.compile_commands);
  }
  return settings;
}

}  // namespace

const std::string* FindType(const std::vector<std::string>& types, const std::string& wanted) {
  auto found = std::ranges::find(types, wanted);
  if (found == types.end()) found = std::ranges::find(types, FoldName(wanted), FoldName);
  return found == types.end() ? nullptr : &*found;
}

std::vector<fs::path> CaseFilesAt(const std::vector<std::string>& files_or_folders) {
  std::vector<fs::path> paths;
  for (const std::string& given : files_or_folders) {
    if (!fs::is_directory(given)) {
      paths.emplace_back(given);
      continue;
    }
    std::set<fs::path> found;
    for (const auto& entry : fs::recursive_directory_iterator(given)) {
      if (entry.is_regular_file() && entry.path().extension() == ".json" && !IsContractFile(entry.path()))
        found.insert(entry.path());
    }
    if (found.empty()) throw InputError(given + ": the folder holds no case file");
    paths.insert(paths.end(), found.begin(), found.end());
  }
  return paths;
}

OperatorFiles::OperatorFiles(RunSpec spec, const fs::path& project_folder)
    : spec_(std::move(spec)),
      folder_(InspectOperator(spec_.folder, spec_.op_type)),
      project_(LoadProject(project_folder.empty() ? folder_.path : project_folder)),
      build_settings_(BuildSettingsOf(spec_, project_)) {
  spec_.folder = folder_.path;
  for (const std::string& name : spec_.routes) {
    if (std::ranges::count(routes_, ParseRoute(name)) == 0) routes_.push_back(ParseRoute(name));
  }
  if (routes_.empty()) routes_ = project_.routes;
  try {
    if (!spec_.gate.empty()) gate_ = ParseGate(spec_.gate);
  } catch (const InputError& error) {
    throw InputError(fmt::format("--gate: {}", error.what()));
  }
  if (!spec_.model.empty()) model_ = ReadModelConfig(spec_.model).sizes;
  for (const std::string& file : spec_.properties) {
    if (!fs::is_regular_file(file)) throw InputError(fmt::format("--properties {}: not a file", file));
    property_files_.push_back(fs::canonical(file));
  }
  if (spec_.properties.empty()) property_files_ = OwnPropertyFiles();
}

std::string OperatorFiles::Type() const {
  if (spec_.op_type.empty()) return folder_.op_types.empty() ? "" : folder_.op_types[0];
  const std::string* known = FindType(folder_.op_types, spec_.op_type);
  return known != nullptr ? *known : spec_.op_type;
}

std::string OperatorFiles::WhyKernelIsLeftOut() const {
  if (spec_.no_kernel) return "--no-kernel is given";
  return project_.no_kernel && !spec_.require_kernel ? "tilecheck.json lists the operator under \"no_kernel\"" : "";
}

bool OperatorFiles::IsOurs(const std::string& named_type) const {
  const std::string* type = FindType(folder_.op_types, named_type);
  if (type == nullptr) return !spec_.further_type;
  return spec_.op_type.empty() || *type == Type();
}

OperatorFiles::Paths OperatorFiles::OwnPropertyFiles() const {
  Paths files;
  for (const fs::path& home : {folder_.path, folder_.path / "tests" / "tilecheck"}) {
    for (const fs::path& file : FilesIn(home, kPropertyFileEnding)) {
      std::string name = file.filename();
      name.erase(name.size() - kPropertyFileEnding.size());
      if (IsOurs(name)) files.push_back(file);
    }
  }
  return files;
}

OperatorFiles::Paths OperatorFiles::FolderCaseFiles() const {
  std::vector<fs::path> files = FilesIn(folder_.path, "cases.json");
  std::ranges::copy(CaseFilesIn(folder_.path / "tests" / "tilecheck"), std::back_inserter(files));
  // The project's folder may hold the cases of every operator.
  for (const fs::path& path : CaseFilesIn(project_.cases)) {
    const std::string op = ReadCaseFile(path).op;
    const bool ours = op.empty() || FindType(folder_.op_types, op) != nullptr;
    if (ours) AddPathOnce(files, path);
  }
  return files;
}

OperatorFiles::Paths OperatorFiles::OwnCaseFiles() const {
  Paths files = FolderCaseFiles();
  if (!spec_.op_type.empty())
    std::erase_if(files, [&](const fs::path& path) { return !IsOurs(ReadCaseFile(path).op); });
  return files;
}

OperatorFiles::Paths OperatorFiles::CaseFiles() const {
  return spec_.cases.empty() ? OwnCaseFiles() : CaseFilesAt(spec_.cases);
}

std::vector<CaseFile> OperatorFiles::ReadAnyCases() const {
  std::vector<CaseFile> files;
  for (const fs::path& path : CaseFiles()) files.push_back(ReadCaseFile(path));
  if (files.empty() && folder_.IsProgram()) files.push_back({.path = NewCaseFile(), .cases = {{.name = "main"}}});
  return files;
}

std::vector<CaseFile> OperatorFiles::ReadCases() const {
  std::vector<CaseFile> files = ReadAnyCases();
  if (files.empty())
    throw InputError(folder_.path.string() + " has no cases.json; write one with `tilecheck init`, or give --cases");
  if (std::ranges::all_of(files, [](const CaseFile& file) { return file.cases.empty(); }))
    throw InputError(files[0].path.string() + ": cases: the list is empty");
  return files;
}

fs::path OperatorFiles::NewCaseFile() const {
  return project_.cases.empty() ? folder_.path / "cases.json" : project_.cases / (SafeFileName(Type()) + ".json");
}

Contract OperatorFiles::ContractFor(const std::string& type) const {
  if (!spec_.contract.empty()) {
    if (spec_.writes_contract && !fs::exists(spec_.contract)) return {};
    Contract given = ReadContract(spec_.contract);
    if (given.op.empty() || FoldName(given.op) == FoldName(type)) return given;
    // One file serves a whole tree or folder, in which it is for the operator that it names.
    if (spec_.further_type || FindType(folder_.op_types, given.op) != nullptr) return {};
    throw InputError(fmt::format("{}: op: is \"{}\", but the operator is {}", given.source, given.op, type));
  }
  Contract found;
  Paths homes{folder_.path, folder_.path / "tests" / "tilecheck"};
  AddPathOnce(homes, project_.cases);
  for (const fs::path& home : homes) {
    for (const fs::path& path : FilesIn(home, kContractFileName)) {
      Contract contract = ReadContract(path);
      // The project's folder may hold the contracts of every operator, but one in the operator's own is meant for it.
      if (home != project_.cases && !contract.op.empty() && FindType(folder_.op_types, contract.op) == nullptr &&
          FoldName(contract.op) != FoldName(type)) {
        throw InputError(
            fmt::format("{}: op: {}", contract.source, UnknownName("operator", contract.op, folder_.op_types)));
      }
      if (contract.op.empty() ? spec_.further_type : FoldName(contract.op) != FoldName(type)) continue;
      if (!found.Empty()) {
        throw InputError(
            fmt::format("{} and {} are both contracts of {}; keep one", found.source, contract.source, type));
      }
      found = std::move(contract);
    }
  }
  return found;
}

fs::path OperatorFiles::NewContractFile(const std::string& type) const {
  if (!spec_.contract.empty()) return spec_.contract;
  const Paths case_files = FolderCaseFiles();
  const fs::path home = (case_files.empty() ? NewCaseFile() : case_files.front()).parent_path();
  const bool is_shared = home == project_.cases || folder_.op_types.size() > 1;
  return home / (is_shared ? SafeFileName(type) + "." + kContractFileName : kContractFileName);
}

fs::path OperatorFiles::GoldenFolder(const fs::path& given, const fs::path& case_file) const {
  if (!given.empty()) return given;
  return project_.golden.empty() ? case_file.parent_path() / "golden" : project_.golden;
}

OperatorFiles::Paths OperatorFiles::PossibleGoldenFolders(const fs::path& given) const {
  Paths folders;
  for (const fs::path& home : {folder_.path, folder_.path / "tests" / "tilecheck", project_.cases}) {
    if (!home.empty()) AddPathOnce(folders, GoldenFolder(given, home / "cases.json"));
  }
  return folders;
}

}  // namespace tilecheck
