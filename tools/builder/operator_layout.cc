#include "tools/builder/operator_layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <set>

#include "harness/model/names.h"
#include "harness/profiles/builtin_profiles.h"
#include "tools/builder/cmake_lists.h"
#include "tools/builder/foreign_sources.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

void AddSourcesUnder(const fs::path& folder, const fs::path& operator_folder, Paths& sources) {
  for (const fs::path& file : SourcesIn(folder)) {
    if (IsHostSource(file, operator_folder)) sources.push_back(file);
  }
  for (const fs::path& child : Subfolders(folder)) AddSourcesUnder(child, operator_folder, sources);
}

/// An OpDef may get its tiling function from a base class, in a header or in a source beside it.
bool InheritsTiling(const SourceFile& file, SourceLibrary& library) {
  if (!file.Has(Registers::kDefinition)) return false;
  const fs::path folder = file.Path().parent_path();
  Paths nearby = SourcesIn(folder);
  for (const Include& include : file.Includes()) nearby.push_back(folder / include.name);
  return std::ranges::any_of(nearby, [&](const fs::path& path) {
    return fs::is_regular_file(path) && library.File(path).Mentions("SetTiling") &&
           !library.File(path).Has(Registers::kDefinition);
  });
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

/// For every chip.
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
    if (std::ranges::none_of(files, registers)) return {};
  }
  std::vector<Source> sources;
  for (const fs::path& file : files) {
    if (const auto role = RoleOf(library.File(file), Branch(file, folder), library)) sources.push_back({file, *role});
  }
  return sources;
}

bool HasTiling(const std::vector<Source>& sources) {
  return std::ranges::find(sources, Role::kTiling, &Source::role) != sources.end();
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
  if (!repository.empty()) return repository;
  if (folder.parent_path().filename() == "op_host") return folder.parent_path().parent_path();
  return project.empty() ? folder : project;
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

std::vector<std::string> Families(const fs::path& folder, const std::vector<Source>& sources, SourceLibrary& library) {
  std::set<std::string> named;
  Paths files = SourcesIn(folder / "op_host");
  for (const Source& source : sources) files.push_back(source.path);
  for (const fs::path& path : files) {
    const SourceFile& file = library.File(path);
    if (!file.Has(Registers::kDefinition) && !file.Mentions("AddConfig")) continue;
    for (const std::string& word : file.QuotedWords()) named.insert(Lowercase(word));
  }
  std::vector<std::string> served;
  for (const PlatformProfile& chip : BuiltinChips()) {
    if (std::ranges::count(served, chip.Family()) != 0) continue;
    if (!HasTiling(sources) || HasTiling(OwnSources(folder, chip, library))) served.push_back(chip.Family());
  }
  std::vector<std::string> families = served;
  std::erase_if(families, [&](const std::string& family) { return !named.contains(family); });
  return families.empty() ? served : families;
}

/// A stand-alone project may give each of its operators a folder in op_host.
Paths OperatorsInProject(const fs::path& folder, SourceLibrary& library) {
  Paths operators;
  if (!SourcesIn(folder / "op_host").empty()) return operators;
  for (const fs::path& child : Subfolders(folder / "op_host")) {
    const auto defines = [&](const fs::path& file) { return library.File(file).Has(Registers::kDefinition); };
    if (ArchComponent(child.filename()).empty() && std::ranges::any_of(SourcesIn(child), defines)) {
      operators.push_back(child);
    }
  }
  return operators;
}

void CollectOperators(const fs::path& folder, bool is_start, SourceLibrary& library, Paths& found) {
  const std::vector<Source> sources = AllOwnSources(folder, library);
  if (sources.empty()) {
    if (!is_start && fs::is_directory(folder / "op_host")) return;
    for (const fs::path& child : Subfolders(folder)) {
      if (!HasComponent(child.filename(), {"tests", "docs"})) CollectOperators(child, false, library, found);
    }
  } else if (const Paths several = OperatorsInProject(folder, library); several.size() > 1) {
    found.insert(found.end(), several.begin(), several.end());
  } else if (const OperatorFolder op{folder, FindRoot(folder), OpTypes(folder, sources, library)};
             is_start || (HasTiling(sources) && !op.op_types.empty()) || HasForeignTiling(op, library)) {
    found.push_back(folder);
  }
}

fs::path CanonicalFolder(const fs::path& path) {
  if (!fs::is_directory(path)) {
    throw InputError(fmt::format("{}: {}", path.string(), fs::exists(path) ? "is not a folder" : "no such folder"));
  }
  const fs::path folder = fs::canonical(path);
  return folder.filename() == "op_host" ? folder.parent_path() : folder;
}

}  // namespace

fs::path OwnerFolder(const fs::path& file, const fs::path& root) {
  for (fs::path above = file.parent_path(); above != root && above != above.parent_path();
       above = above.parent_path()) {
    if (fs::is_directory(above / "op_host") && !HasComponent(above.filename(), {"ut", "inc", "src"})) return above;
  }
  return IsUnder(file, root / "op_host") ? root : file.parent_path();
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
  return "arch" + std::to_string(profile.NpuArch()).substr(0, 2);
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

OperatorFolder InspectOperator(const fs::path& path) {
  const fs::path folder = CanonicalFolder(path);
  SourceLibrary library;
  const std::vector<Source> sources = AllOwnSources(folder, library);
  if (sources.empty() && !fs::is_directory(folder / "op_host")) {
    throw InputError(fmt::format(
        "{}: not an operator's folder: it has no op_host folder and no source with OP_ADD or IMPL_OP_OPTILING",
        path.string()));
  }
  return {folder, FindRoot(folder), OpTypes(folder, sources, library), Families(folder, sources, library)};
}

Paths FindOperators(const fs::path& path) {
  SourceLibrary library;
  Paths found;
  CollectOperators(CanonicalFolder(path), true, library, found);
  std::ranges::sort(found);
  return found;
}

}  // namespace tilecheck
