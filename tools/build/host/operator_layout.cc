#include "tools/build/host/operator_layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>

#include "harness/model/names.h"
#include "harness/profiles/builtin_profiles.h"
#include "tools/build/host/cmake_lists.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

void AddSourcesUnder(const fs::path& folder, const fs::path& operator_folder, Paths& sources) {
  for (const fs::path& file : SourcesIn(folder)) {
    if (IsHostSource(file, operator_folder)) sources.push_back(file);
  }
  for (const fs::path& child : Subfolders(folder)) {
    if (IsHostSource(child, operator_folder)) AddSourcesUnder(child, operator_folder, sources);
  }
}

/// The sources beside an OpDef, and the headers of the project that it reaches.
Paths FilesAroundDefinition(const SourceFile& definition, SourceLibrary& library) {
  const fs::path root = FindRoot(definition.Path().parent_path());
  Paths files = {definition.Path()};
  for (size_t i = 0; i < files.size(); ++i) {
    const SourceFile& file = library.File(files[i]);
    for (const Include& include : file.Includes()) {
      fs::path header = (file.Path().parent_path() / include.name).lexically_normal();
      const bool is_of_sdk = !include.quoted || HasComponent(include.name, {"register", "graph", "exe_graph", "log"});
      if (!is_of_sdk && !fs::is_regular_file(header)) {
        const auto& by_name = library.Tree(root).by_name;
        if (const auto found = by_name.find(header.filename()); found != by_name.end()) {
          header = *std::ranges::max_element(found->second, {},
                                             [&](const fs::path& path) { return SharedDepth(path, header); });
        }
      }
      if (fs::is_regular_file(header) && std::ranges::count(files, header) == 0) files.push_back(header);
    }
  }
  std::ranges::copy(SourcesIn(definition.Path().parent_path()), std::back_inserter(files));
  return files;
}

/// An OpDef may get its tiling function from a base class or a helper, which another file holds.
bool InheritsTiling(const SourceFile& file, SourceLibrary& library) {
  if (!file.Has(Registers::kDefinition)) return false;
  return std::ranges::any_of(FilesAroundDefinition(file, library), [&](const fs::path& path) {
    return library.File(path).Mentions("SetTiling") && !library.File(path).Has(Registers::kDefinition);
  });
}

/// The folder's own adapters, for tiling that registers nothing.
std::vector<Source> Adapters(const fs::path& folder, SourceLibrary& library) {
  std::vector<Source> adapters;
  for (const fs::path& home : {folder, folder / "tests/tilecheck"}) {
    for (const fs::path& file : SourcesIn(home)) {
      if (library.Contains(file, "TILECHECK_ADAPTER") && library.File(file).Has(Registers::kAdapter))
        adapters.push_back({file, Role::kTiling});
    }
  }
  return adapters;
}

std::optional<Role> RoleOf(const SourceFile& file, const fs::path& relative, SourceLibrary& library) {
  if (InheritsTiling(file, library)) return Role::kTiling;
  if (file.Has(Registers::kTiling) || file.Has(Registers::kTilingTemplate)) return Role::kTiling;
  if (file.Has(Registers::kDefinition) || file.Has(Registers::kInference)) return Role::kSignature;
  if (file.Mentions("__global__") || file.Mentions("tilecheck") || file.Mentions("gtest")) return std::nullopt;
  const std::string name = Lowercase(relative.filename().native());
  if (name.find("tiling") != std::string::npos || HasComponent(relative, {"op_tiling"})) return Role::kTiling;
  if (name.find("infershape") != std::string::npos) return Role::kSignature;
  return std::nullopt;
}

/// The folder with a `project` that an unbroken line of CMakeLists.txt files leads up to; else `otherwise`.
fs::path ProjectAround(fs::path folder, const fs::path& otherwise) {
  for (; folder.has_relative_path() && fs::exists(folder / "CMakeLists.txt"); folder = folder.parent_path()) {
    if (ReadCMakeFacts(folder).starts_project) return folder;
    if (fs::exists(folder / ".git")) break;
  }
  return otherwise;
}

/// The operator types that a source registers anything for.
std::set<std::string> RegisteredTypes(const SourceFile& file) {
  std::set<std::string> types;
  for (const FoundRegistration& registration : file.Registrations()) types.insert(FoldName(registration.op_type));
  return types;
}

}  // namespace

fs::path CanonicalFolder(const fs::path& path) {
  if (!fs::is_directory(path)) {
    throw InputError(fmt::format("{}: {}", path.string(), fs::exists(path) ? "is not a folder" : "no such folder"));
  }
  const fs::path folder = fs::canonical(path);
  return folder.filename() == "op_host" ? folder.parent_path() : folder;
}

fs::path FindRoot(const fs::path& folder) {
  fs::path repository;
  fs::path project;
  for (fs::path above = folder; above != above.parent_path(); above = above.parent_path()) {
    if (fs::is_directory(above / "common/inc") || fs::is_directory(above / "tests/ut/common")) repository = above;
    const bool checkout = fs::exists(above / ".git");
    if (project.empty() && (checkout || fs::exists(above / "tilecheck.json"))) project = above;
    if (checkout) break;
  }
  // A group of operators may have a common folder of its own.
  if (!repository.empty())
    return fs::exists(repository / "CMakeLists.txt") ? ProjectAround(repository, repository) : repository;
  if (folder.parent_path().filename() == "op_host") return folder.parent_path().parent_path();
  // The SDK's own checkout holds examples, each a project that sees the SDK from outside.
  if (!project.empty() && !fs::exists(project / "include/kernel_operator.h")) return project;
  // A copy without its history still shows where it starts.
  return fs::exists(folder / "CMakeLists.txt") ? ProjectAround(folder, folder)
                                               : ProjectAround(folder.parent_path(), folder);
}

std::vector<Source> AllOwnSources(const fs::path& folder, SourceLibrary& library) {
  Paths files;
  if (fs::is_directory(folder / "op_host")) {
    AddSourcesUnder(folder / "op_host", folder, files);
    for (const fs::path& file : SourcesIn(folder / "op_graph")) {
      if (library.File(file).Has(Registers::kInference)) files.push_back(file);
    }
  } else {
    files = SourcesIn(folder);
    const auto registers = [&](const fs::path& file) { return !library.File(file).Registrations().empty(); };
    if (std::ranges::none_of(files, registers)) return Adapters(folder, library);
  }
  std::vector<Source> sources = Adapters(folder, library);
  const bool is_adapted = !sources.empty();
  for (const fs::path& file : files) {
    // An adapter includes what it calls, or the linker draws that in. The rest may need a framework's headers.
    const SourceFile& text = library.File(file);
    if (is_adapted && (text.Registrations().empty() || text.Has(Registers::kAdapter))) continue;
    if (const auto role = RoleOf(library.File(file), Branch(file, folder), library)) sources.push_back({file, *role});
  }
  return sources;
}

bool HasTiling(const std::vector<Source>& sources) {
  return std::ranges::find(sources, Role::kTiling, &Source::role) != sources.end();
}

std::vector<std::string> OpTypes(const fs::path& folder, const std::vector<Source>& sources, SourceLibrary& library) {
  std::vector<std::string> types;
  for (const Registers what : {Registers::kDefinition, Registers::kTiling}) {
    for (const Source& source : sources) {
      for (const FoundRegistration& registration : library.File(source.path).Registrations()) {
        if (registration.what == what && std::ranges::count(types, registration.op_type) == 0) {
          types.push_back(registration.op_type);
        }
      }
    }
  }
  std::ranges::stable_partition(
      types, [&](const std::string& type) { return FoldName(type) == FoldName(folder.filename().native()); });
  return types;
}

fs::path OwnerFolder(const fs::path& file, const fs::path& root) {
  for (fs::path above = file.parent_path(); above != root && above != above.parent_path();
       above = above.parent_path()) {
    if (fs::is_directory(above / "op_host") && !HasComponent(above.filename(), {"ut", "inc", "src"})) return above;
  }
  return IsUnder(file, root / "op_host") ? root : file.parent_path();
}

fs::path OperatorHome(const fs::path& file, const fs::path& root) {
  const fs::path owner = OwnerFolder(file, root);
  const bool is_operator = owner != root && fs::is_directory(owner / "op_host") && owner.filename() != "common" &&
                           !HasComponent(Branch(owner, root), {"tests", "test"});
  return is_operator ? owner : fs::path();
}

std::string ArchComponent(const fs::path& relative) {
  for (const fs::path& part : relative) {
    for (const std::string_view prefix : {"arch", "ascend"}) {
      const std::string& name = part.native();
      if (name.starts_with(prefix) && name.find_first_of("0123456789") == prefix.size() && !part.has_extension()) {
        return name;
      }
    }
  }
  return "";
}

void UseSourcesOf(const PlatformProfile& chip, PlatformProfile& profile) {
  profile.sections["tilecheck"]["sources"] = chip.Family();
}

std::string ArchFolder(const fs::path& folder, const PlatformProfile& profile) {
  if (const std::string& family = profile.Text("tilecheck", "sources"); !family.empty()) {
    if (const auto chip = FindBuiltinProfile(family)) return ArchFolder(folder, *chip);
  }
  const CMakeFacts facts = ReadCMakeFacts(folder);
  const auto listed = facts.tiling_folders.find(profile.Family());
  if (listed != facts.tiling_folders.end()) return listed->second;
  if (fs::is_directory(folder / "op_host" / profile.Family()) &&
      !SourcesIn(folder / "op_host" / profile.Family()).empty()) {
    return profile.Family();
  }
  std::string usual = "arch" + std::to_string(profile.NpuArch()).substr(0, 2);
  const Paths children = Subfolders(folder / "op_host");
  const auto exists = [&](const std::string& name) {
    return std::ranges::count(children, folder / "op_host" / name) != 0;
  };
  const auto is_other_arch = [&](const fs::path& child) {
    return child.filename().native().starts_with("arch") && child.filename() != usual;
  };
  if (std::ranges::none_of(children, is_other_arch)) return usual;
  auto of_project = ReadCMakeFacts(CMakeTop(folder, FindRoot(folder))).arch_folders;
  if (const std::string& stated = of_project[profile.Family()]; exists(stated)) return stated;
  // Some projects name the folder of this architecture after its instruction set.
  return usual == "arch22" && !exists(usual) && exists("arch32") ? "arch32" : usual;
}

bool IsHostSource(const fs::path& file, const fs::path& from) {
  const auto is_not_host = [](const fs::path& part) {
    return HasComponent(part, {"tests", "test", "examples", "op_kernel", "op_kernel_aicpu", "op_api", "framework",
                               "config", "stub", "fusion_pass", "torch_extension"});
  };
  return std::none_of(std::mismatch(file.begin(), file.end(), from.begin(), from.end()).first, file.end(), is_not_host);
}

std::vector<Source> OwnSources(const fs::path& folder, const PlatformProfile& profile, SourceLibrary& library) {
  std::vector<Source> sources = AllOwnSources(folder, library);
  const std::string wanted = ArchFolder(folder, profile);
  std::erase_if(sources, [&](const Source& source) {
    const fs::path relative = Branch(source.path, folder);
    const std::string arch = ArchComponent(relative);
    return !arch.empty() && arch != wanted && !HasComponent(relative, {"op_tiling"});
  });
  return sources;
}

std::vector<std::string> TiledTypes(const std::vector<std::string>& types, const std::vector<Source>& sources,
                                    SourceLibrary& library) {
  std::vector<std::string> tiled = types;
  std::erase_if(tiled, [&](const std::string& type) {
    return std::ranges::none_of(sources, [&](const Source& source) {
      const SourceFile& file = library.File(source.path);
      return file.Has(Registers::kTiling, type) ||
             (file.Has(Registers::kDefinition, type) && InheritsTiling(file, library));
    });
  });
  return tiled;
}

std::vector<Source> SourcesOfOtherOperators(const std::vector<Source>& sources, const std::string& op_type,
                                            SourceLibrary& library) {
  const auto is_ours = [&](const Source& source) {
    return RegisteredTypes(library.File(source.path)).contains(FoldName(op_type));
  };
  if (std::ranges::none_of(sources, is_ours)) return {};
  std::vector<Source> others = sources;
  std::erase_if(others, is_ours);
  // With a single operator in the folder, whatever does not build is its own.
  const auto registers = [&](const Source& source) { return !library.File(source.path).Registrations().empty(); };
  return std::ranges::any_of(others, registers) ? others : std::vector<Source>{};
}

std::vector<Source> SourcesOnlyForOthers(const std::vector<Source>& sources, const std::string& op_type,
                                         SourceLibrary& library) {
  std::vector<Source> others = SourcesOfOtherOperators(sources, op_type, library);
  std::set<std::string> wanted = {FoldName(op_type)};
  for (const Source& source : sources) {
    if (std::ranges::count(others, source.path, &Source::path) != 0) continue;
    for (const std::string& word : library.File(source.path).QuotedWords()) wanted.insert(FoldName(word));
  }
  const std::vector<std::string> types = OpTypes({}, sources, library);
  // The operator that a source registers for, or else the one with the longest name that the source's name starts with.
  const auto owner_of = [&](const SourceFile& file) {
    const std::set<std::string> registered = RegisteredTypes(file);
    std::string owner;
    for (const std::string& type : types) {
      const std::string name = FoldName(type);
      const bool fits =
          registered.empty() ? FoldName(file.Path().stem().native()).starts_with(name) : registered.contains(name);
      if (fits && name.size() > owner.size()) owner = name;
    }
    return owner;
  };
  std::erase_if(others, [&](const Source& source) {
    const SourceFile& file = library.File(source.path);
    const std::string owner = owner_of(file);
    return owner.empty() || wanted.contains(owner) || file.Mentions(op_type);
  });
  return others;
}

Paths SourcesAround(const OperatorFolder& op, SourceLibrary& library) {
  Paths sources = library.Tree(op.root).sources;
  if (std::ranges::none_of(sources, [&](const fs::path& file) { return IsUnder(file, op.path); })) {
    std::ranges::copy(library.Tree(op.path).sources, std::back_inserter(sources));
  }
  return sources;
}

}  // namespace tilecheck
