// InspectOperator of builder.h: the types and chips of an operator, from the text of its sources.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "harness/model/names.h"
#include "harness/profiles/builtin_profiles.h"
#include "tools/build/host/cmake_lists.h"
#include "tools/build/host/direct_operators.h"
#include "tools/build/host/operator_layout.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

bool IsFamilyName(const std::string& word) {
  const std::string maker = word.substr(0, word.find_first_of("0123456789"));
  return maker != word && (maker == "ascend" || maker == "mc" || maker.starts_with("kirin"));
}

/// The chip families that the folder's OpDefs name, or those of `op_type` alone.
std::set<std::string> NamedFamilies(const fs::path& folder, const std::vector<Source>& sources,
                                    const std::string& op_type, SourceLibrary& library) {
  const std::vector<Source> others = SourcesOfOtherOperators(sources, op_type, library);
  Paths files = SourcesIn(folder / "op_host");
  for (const Source& source : sources) files.push_back(source.path);
  std::set<std::string> named;
  for (const fs::path& path : files) {
    const SourceFile& file = library.File(path);
    const bool is_wanted = file.Has(Registers::kDefinition) ? std::ranges::count(others, path, &Source::path) == 0
                                                            : file.Mentions("AddConfig");
    if (!is_wanted) continue;
    for (const std::string& word : file.QuotedWords()) {
      if (IsFamilyName(Lowercase(word))) named.insert(Lowercase(word));
    }
  }
  return named;
}

void AddFamilies(OperatorFolder& op, const std::vector<Source>& sources, std::set<std::string> named,
                 SourceLibrary& library) {
  std::set<std::string> seen;
  std::vector<std::string> served;
  for (const PlatformProfile& chip : BuiltinChips()) {
    const std::string family = chip.Family();
    if (!seen.insert(family).second) continue;
    const bool is_named = named.erase(family) != 0;
    if (!HasTiling(sources) || HasTiling(OwnSources(op.path, chip, library))) {
      // An operator that names no chip is not meant for the smallest ones, nor for prototypes.
      if (!family.starts_with("ascend03") && !family.starts_with("kirindev")) served.push_back(family);
      if (is_named) op.families.push_back(family);
    } else if (is_named) {
      op.unserved_families.push_back(
          {family, fmt::format("no tiling source lies in op_host or op_host/{}", ArchFolder(op.path, chip))});
    }
  }
  for (const std::string& family : named) {
    op.unserved_families.push_back({family, "no built-in chip is of this family; give its INI file with --profile"});
  }
  if (op.families.empty()) op.families = served;
}

/// A project for the device's compiler names its architectures, as in `--npu-arch=dav-2201`, and the default comes
/// first. Any other is taken to be for the first built-in chip.
void AddFamiliesOfDirectOperator(OperatorFolder& op, SourceLibrary& library) {
  const fs::path lists = CMakeTop(op.path, op.root) / "CMakeLists.txt";
  const std::string text = fs::exists(lists) ? library.Text(lists) : "";
  std::map<size_t, std::string> by_place;
  for (const PlatformProfile& chip : BuiltinChips())
    by_place.try_emplace(text.find(fmt::format("dav-{}", chip.NpuArch())), chip.Family());
  by_place.erase(std::string::npos);
  op.families = {by_place.empty() ? BuiltinChips()[0].Family() : by_place.begin()->second};
  for (const auto& [place, family] : by_place) {
    if (family != op.families[0])
      op.unserved_families.push_back({family, "the project builds for another by default; choose it with --profile"});
  }
}

}  // namespace

OperatorFolder InspectOperator(const fs::path& path, const std::string& op_type) {
  const fs::path folder = CanonicalFolder(path);
  SourceLibrary library;
  const std::vector<Source> sources = AllOwnSources(folder, library);
  OperatorFolder op{folder, FindRoot(folder), OpTypes(folder, sources, library)};
  if (op.op_types.empty()) op.direct = FindDirectOperators(folder, op.root, library);
  if (!op.direct.empty()) {
    for (const DirectOperator& direct : op.direct) op.op_types.push_back(direct.type);
    op.tiled_types = op.op_types;
    AddFamiliesOfDirectOperator(op, library);
    return op;
  }
  if (sources.empty() && !fs::is_directory(folder / "op_host")) {
    throw InputError(
        fmt::format("{}: not an operator's folder: it has no op_host folder, no source with OP_ADD or "
                    "IMPL_OP_OPTILING, and no kernel that a PyTorch binding or a main launches",
                    path.string()));
  }
  op.tiled_types = TiledTypes(op.op_types, sources, library);
  AddFamilies(op, sources, NamedFamilies(folder, sources, op_type, library), library);
  return op;
}

}  // namespace tilecheck
