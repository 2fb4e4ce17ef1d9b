#include "tools/build/host/project_flags.h"

#include <algorithm>

#include "harness/model/names.h"
#include "harness/profiles/builtin_profiles.h"
#include "tools/build/host/cmake_lists.h"
#include "tools/build/host/compiler_flags.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

bool IsTilingTarget(const std::string& name) {
  const std::vector<std::string> words = Split(Lowercase(name), '_');
  const auto is_other_build = [](const std::string& word) { return word == "ut" || word == "test" || word == "sink"; };
  return Lowercase(name).find("tiling") != std::string::npos && std::ranges::none_of(words, is_other_build);
}

SourceFlags Understand(const std::vector<std::string>& flags) {
  SourceFlags result;
  for (const std::string& definition : StandingDefinitions(flags)) {
    // These choose the library's ABI and checks, which must be those of our own runtime.
    const bool is_for_library = definition.starts_with("_GLIBCXX") || definition.starts_with("_FORTIFY");
    if (!is_for_library && !definition.empty()) result.definitions.push_back(definition);
  }
  for (const fs::path& folder : IncludeFolders(flags)) {
    std::error_code unreadable;
    result.include_folders.push_back(fs::is_directory(folder, unreadable) ? fs::canonical(folder)
                                                                          : folder.lexically_normal());
  }
  for (const fs::path file : ForcedIncludes(flags)) {
    if (file.is_absolute() && fs::is_regular_file(file)) result.forced_includes.push_back(fs::canonical(file));
  }
  return result;
}

/// The nearest project that compiles the operator's binding. A nearer one may build only the registered operators.
CMakeProject ReadProjectOfDirectOperator(const OperatorFolder& op, const std::string& family) {
  CMakeVariables presets = {{"SOC_VERSION", family}, {"ASCEND_COMPUTE_UNIT", family}};
  if (const auto chip = FindBuiltinProfile(family))
    presets["CMAKE_ASC_ARCHITECTURES"] = "dav-" + std::to_string(chip->NpuArch());
  const auto has_binding = [&](const auto& target) {
    return std::ranges::count(target.second.sources, op.direct[0].file) != 0;
  };
  for (fs::path top = op.path; IsUnder(top, op.root) && top.has_relative_path(); top = top.parent_path()) {
    if (!ReadCMakeFacts(top).starts_project) continue;
    CMakeProject project = ReadCMakeProject(top, op.path, presets, CMakeFolders::kOnlyAdded);
    if (std::ranges::any_of(project.targets.All(), has_binding)) return project;
  }
  return ReadCMakeProject(CMakeTop(op.path, op.root), op.path, presets);
}

}  // namespace

ProjectFlags::ProjectFlags(const OperatorFolder& op, const std::string& family, BuildPurpose purpose,
                           const fs::path& compile_commands)
    : operator_(op.path), root_(op.root), family_(family) {
  if (!compile_commands.empty()) commands_ = ReadCompileCommands(compile_commands);
  // The names by which CANN's project templates take the chip, and turn their tests on.
  CMakeVariables presets = {{"ASCEND_COMPUTE_UNIT", family}};
  if (purpose == BuildPurpose::kTests) presets["ENABLE_TEST"] = "ON";
  if (op.direct.empty()) {
    cmake_ = ReadCMakeProject(CMakeTop(op.path, op.root), op.path, presets);
  } else {
    cmake_ = ReadProjectOfDirectOperator(op, family);
  }
}

std::vector<std::string> ProjectFlags::CMakeFlagsFor(const fs::path& source) const {
  using Test = std::function<bool(const std::string&, const CMakeTarget&)>;
  const auto in_operator = [&](const fs::path& path) { return IsUnder(path, operator_); };
  const auto is_tiling_source = [&](const fs::path& file) {
    return in_operator(file) && IsSourceName(file) && IsTilingTarget(file.stem());
  };
  const Test from_best_evidence_to_least[] = {
      [&](const std::string&, const CMakeTarget& target) { return std::ranges::count(target.sources, source) != 0; },
      [&](const std::string&, const CMakeTarget& target) {
        return std::ranges::any_of(target.sources, is_tiling_source);
      },
      [&](const std::string& name, const CMakeTarget& target) {
        return IsTilingTarget(name) && !target.own.flags.empty();
      },
      [&](const std::string&, const CMakeTarget& target) {
        const auto is_host_folder = [&](const fs::path& folder) {
          return in_operator(folder) && folder.filename() != "op_kernel";
        };
        return !target.is_kernel && std::ranges::any_of(target.folders, is_host_folder);
      }};
  std::vector<std::string> flags;
  for (const Test& fits : from_best_evidence_to_least) {
    for (const auto& [name, target] : cmake_.targets.All()) {
      if (fits(name, target)) std::ranges::copy(cmake_.targets.FlagsOf(target), std::back_inserter(flags));
    }
    if (!flags.empty()) break;
  }
  flags.insert(flags.begin(), cmake_.folder_flags.begin(), cmake_.folder_flags.end());
  std::ranges::copy(cmake_.targets.FlagsOfSource(source), std::back_inserter(flags));
  return flags;
}

SourceFlags ProjectFlags::For(const fs::path& source) const {
  if (!commands_.empty()) {
    const auto nearness = [&](const CompileCommand& command) { return SharedDepth(command.source, source); };
    const CompileCommand& nearest = *std::ranges::max_element(commands_, {}, nearness);
    return Understand(AnchorFlags(nearest.words, nearest.folder));
  }
  SourceFlags flags = Understand(CMakeFlagsFor(source));
  // The others belong to the toolkit, and start with a variable that was not set.
  std::erase_if(flags.include_folders, [&](const fs::path& folder) { return !IsUnder(folder, root_); });
  return flags;
}

std::vector<std::string> ProjectFlags::ForKernel(const std::string& op_type, const fs::path& source) const {
  std::vector<std::string> stated;
  for (const KernelOptionsCommand& options : cmake_.kernel_options) {
    if (options.AppliesTo(op_type, family_)) std::ranges::copy(options.flags, std::back_inserter(stated));
  }
  const SourceFlags understood = source.empty() ? Understand(stated) : For(source);
  std::vector<std::string> flags;
  for (const std::string& definition : understood.definitions) {
    // These switch on the SDK's printing from the device, which the model leaves off.
    if (!definition.starts_with("ASCENDC_DUMP") && !definition.starts_with("ASCENDC_DEBUG"))
      flags.push_back("-D" + definition);
  }
  for (const fs::path& folder : understood.include_folders) {
    if (IsUnder(folder, root_)) flags.push_back("-I" + folder.string());
  }
  for (const fs::path& header : understood.forced_includes) flags.insert(flags.end(), {"-include", header});
  return flags;
}

}  // namespace tilecheck
