#include "tools/app/spec/run_spec.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;
using PathChange = std::function<fs::path(const fs::path&)>;

void ChangePaths(std::string& path, const PathChange& change) {
  if (!path.empty()) path = change(path);
}

void ChangePaths(std::vector<std::string>& paths, const PathChange& change) {
  for (std::string& path : paths) ChangePaths(path, change);
}

// A profile is a name or a file, and may end in `:figure=value`. A file keeps a slash, which no chip's name has, so
// that it is known for a file even where it does not exist.
void ChangeProfileFile(std::string& profile, const PathChange& change) {
  std::error_code too_long;
  const size_t end = fs::is_regular_file(profile, too_long) ? std::string::npos : profile.rfind(':');
  const std::string file = profile.substr(0, end);
  if (file.find('/') == std::string::npos && !fs::is_regular_file(file, too_long)) return;
  profile.replace(0, file.size(), fs::path(".") / change(file));
}

std::optional<fs::path> FolderAboveThatHolds(const fs::path& start, const char* name) {
  for (fs::path above = start; above.has_relative_path(); above = above.parent_path()) {
    if (fs::exists(above / name)) return above;
  }
  return std::nullopt;
}

}  // namespace

const std::vector<SpecField>& SpecFields() {
  using enum SpecField::Holds;
  using enum SpecField::Offered;
  static const std::vector<SpecField> fields = {
      {"folder", &RunSpec::folder, kPaths},
      {"further_type", &RunSpec::further_type},
      {"writes_contract", &RunSpec::writes_contract, kLocal},
      {"cases", &RunSpec::cases, kPaths},
      {"seed", &RunSpec::seed},
      {"no_seeds", &RunSpec::no_seeds, kValue, kBySearches, "--no-seeds", "",
       "Do not start fuzzing from the operator's own case files and TTK tables"},
      {"gate", &RunSpec::gate, kValue, kByJudges, "--gate", "typical|edge|all",
       "The least likely calls whose faults count against the run (default: edge)"},
      {"model", &RunSpec::model, kPaths, kBySearches, "--model", "FILE",
       "Draw the sizes of the model that this Hugging Face config.json describes"},
      {"profile", &RunSpec::profile, kProfile, kByEveryCommand, "--profile", "NAME_OR_FILE",
       "Chip name, profile file or \"compat\", with optional :figure=value,..."},
      {"with", &RunSpec::with, kPaths, kByEveryCommand, "--with", "DIR",
       "SDK source tree or include folder for atvoss and the tiling API"},
      {"defines", &RunSpec::defines, kValue, kByEveryCommand, "-D", "NAME[=VALUE]",
       "Define a macro when compiling the operator"},
      {"include_folders", &RunSpec::include_folders, kPaths, kByEveryCommand, "-I", "DIR",
       "Look for the operator's headers in this folder too"},
      {"compile_commands", &RunSpec::compile_commands, kPaths, kByEveryCommand, "--compile-commands", "FILE",
       "Follow this compile_commands.json in place of the project's CMake files"},
      {"routes", &RunSpec::routes, kValue, kByEveryCommand, "--route", "NAME",
       "Call the operator by graph, aclnn or aclnn-hand (default: as its files show)"},
      {"contract", &RunSpec::contract, kPaths, kByEveryCommand, "--contract", "FILE",
       "The contract that says which calls are legal (default: the operator's contract.json)"},
      {"properties", &RunSpec::properties, kPaths, kByEveryCommand, "--properties", "FILE",
       "Property file (default: the operator's own *properties.cpp)"},
      {"op_type", &RunSpec::op_type, kValue, kByEveryCommand, "--op-type", "TYPE",
       "Which operator, if the folder holds several"},
      {"timeout_seconds", &RunSpec::timeout_seconds, kValue, kByEveryCommand, "--timeout", "TIME",
       "Processor time that one call may take (default 10s)"},
      {"memory_mib", &RunSpec::memory_mib, kValue, kByEveryCommand, "--memory", "MIB",
       "Memory that the operator may use (default 2048)"},
      {"jobs", &RunSpec::jobs, kLocal, kByEveryCommand, "--jobs", "N", "Processes at a time (default: one per core)"},
      {"no_kernel", &RunSpec::no_kernel, kValue, kByEveryCommand, "--no-kernel", "",
       "Do not run the kernel under the plans"},
      {"require_kernel", &RunSpec::require_kernel, kValue, kByEveryCommand, "--require-kernel", "",
       "Exit with status 3 even for a kernel that the model does not cover"},
      {"show_output", &RunSpec::show_output, kValue, kByEveryCommand, "--show-output", "",
       "Pass what the operator prints to standard error"},
  };
  return fields;
}

RunSpec Overridden(RunSpec saved, const RunSpec& given) {
  const RunSpec nothing_given;
  for (const SpecField& field : SpecFields()) {
    std::visit(
        [&](auto member) {
          if (given.*member != nothing_given.*member) saved.*member = given.*member;
        },
        field.member);
  }
  return saved;
}

RunSpec WithPathsChanged(RunSpec spec, const PathChange& change) {
  for (const SpecField& field : SpecFields()) {
    const auto* one = std::get_if<std::string RunSpec::*>(&field.member);
    const auto* many = std::get_if<std::vector<std::string> RunSpec::*>(&field.member);
    if (field.holds == SpecField::Holds::kProfile) ChangeProfileFile(spec.**one, change);
    if (field.holds != SpecField::Holds::kPaths) continue;
    one != nullptr ? ChangePaths(spec.**one, change) : ChangePaths(spec.**many, change);
  }
  return spec;
}

fs::path ProjectRoot(const fs::path& operator_folder) {
  const fs::path folder = fs::weakly_canonical(fs::absolute(operator_folder));
  if (const auto work_tree = FolderAboveThatHolds(folder, ".git")) return *work_tree;
  if (const auto project = FolderAboveThatHolds(folder, "tilecheck.json")) return *project;
  const fs::path here = fs::current_path();
  return here.has_relative_path() && fs::path(RelativeTo(folder, here)).is_relative() ? here : folder;
}

std::string RelativeTo(const fs::path& path, const fs::path& root) {
  const fs::path relative = path.lexically_normal().lexically_relative(root);
  return relative.empty() || *relative.begin() == ".." ? path : relative;
}

}  // namespace tilecheck
