#include "tools/build/host/foreign_sources.h"

#include <algorithm>
#include <set>

#include "tools/build/host/cmake_lists.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

/// The host sources outside the operator's folder that may register something for it or for a dependency, nearest
/// first.
std::vector<const SourceFile*> Registrars(const OperatorFolder& op, const std::vector<std::string>& dependencies,
                                          SourceLibrary& library) {
  std::vector<const SourceFile*> files;
  for (const fs::path& path : library.Tree(op.root).sources) {
    if (IsUnder(path, op.path) || !IsHostSource(path, op.path)) continue;
    const auto is_named = [&](const std::string& type) { return library.Contains(path, type); };
    const auto is_home = [&](const std::string& folder) { return HasComponent(path, {folder}); };
    if (std::ranges::none_of(op.op_types, is_named) && std::ranges::none_of(dependencies, is_home)) continue;
    if (const SourceFile& file = library.File(path); !file.Registrations().empty()) files.push_back(&file);
  }
  std::ranges::stable_sort(files, std::greater{},
                           [&](const SourceFile* file) { return SharedDepth(file->Path(), op.path); });
  return files;
}

}  // namespace

bool BelongsToTwin(const fs::path& file, const OperatorFolder& op, SourceLibrary& library) {
  if (IsUnder(file, op.path)) return false;
  if (HasComponent(Branch(file, op.path), {"experimental"})) return true;
  const fs::path owner = OwnerFolder(file, op.root);
  if (owner.filename() == op.path.filename()) return true;
  const fs::path host = fs::is_directory(owner / "op_host") ? owner / "op_host" : owner;
  return std::ranges::any_of(SourcesIn(host), [&](const fs::path& source) {
    return !op.op_types.empty() && library.File(source).Has(Registers::kDefinition, op.op_types.front());
  });
}

bool IsForOtherChip(const fs::path& file, const fs::path& root, const PlatformProfile& profile) {
  const fs::path owner = OwnerFolder(file, root);
  const fs::path relative = Branch(file, owner);
  const std::string arch = ArchComponent(relative);
  return !arch.empty() && !HasComponent(relative, {"op_tiling"}) && arch != ArchFolder(owner, profile);
}

bool HasForeignTiling(const OperatorFolder& op, SourceLibrary& library) {
  if (op.op_types.empty()) return false;
  return std::ranges::any_of(library.Tree(op.root).sources, [&](const fs::path& path) {
    return IsHostSource(path, op.path) && library.Contains(path, op.op_types.front()) &&
           library.File(path).Has(Registers::kTiling, op.op_types.front()) && !BelongsToTwin(path, op, library);
  });
}

std::vector<Source> ForeignSources(const OperatorFolder& op, const PlatformProfile& profile,
                                   const std::vector<Source>& chosen, SourceLibrary& library) {
  std::set<std::string> quoted;
  std::set<std::pair<Registers, std::string>> present;
  for (const Source& source : chosen) {
    const SourceFile& file = library.File(source.path);
    if (source.role != Role::kSignature) quoted.merge(file.QuotedWords());
    for (const FoundRegistration& registration : file.Registrations()) {
      present.emplace(registration.what, registration.op_type);
    }
  }
  const std::vector<std::string> dependencies = ReadCMakeFacts(op.path).dependencies;
  const auto wanted = [&](const SourceFile& file, const FoundRegistration& registration) {
    const auto& [what, type] = registration;
    if (what == Registers::kDefinition) return false;
    if (what != Registers::kTilingTemplate && present.contains({what, type})) return false;
    if (std::ranges::count(op.op_types, type) != 0) return true;
    return what != Registers::kInference && quoted.contains(type) &&
           std::ranges::count(dependencies, OwnerFolder(file.Path(), op.root).filename().string()) != 0;
  };

  std::vector<Source> sources;
  for (const SourceFile* file : Registrars(op, dependencies, library)) {
    const auto& registrations = file->Registrations();
    if (std::ranges::none_of(registrations, [&](const FoundRegistration& each) { return wanted(*file, each); }) ||
        IsForOtherChip(file->Path(), op.root, profile) || BelongsToTwin(file->Path(), op, library)) {
      continue;
    }
    for (const FoundRegistration& registration : registrations)
      present.emplace(registration.what, registration.op_type);
    const bool tiles = file->Has(Registers::kTiling) || file->Has(Registers::kTilingTemplate);
    sources.push_back({file->Path(), tiles ? Role::kTiling : Role::kSignature});
  }
  return sources;
}

}  // namespace tilecheck
