#include "tools/changes/change_reach.h"

#include <algorithm>

#include "tools/builder/foreign_sources.h"
#include "tools/builder/operator_layout.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

Paths Named(const SourceTree& tree, const fs::path& name) {
  const auto found = tree.by_name.find(name);
  return found == tree.by_name.end() ? Paths() : found->second;
}

// Those that share the most folders with `from`.
Paths Nearest(Paths candidates, const fs::path& from) {
  size_t most = 0;
  for (const fs::path& candidate : candidates) most = std::max(most, SharedDepth(candidate, from));
  std::erase_if(candidates, [&](const fs::path& candidate) { return SharedDepth(candidate, from) < most; });
  return candidates;
}

Paths Siblings(const SourceTree& tree, const fs::path& file, std::initializer_list<const char*> extensions) {
  Paths found;
  for (const char* extension : extensions)
    std::ranges::copy(Named(tree, file.filename().replace_extension(extension)), std::back_inserter(found));
  return found;
}

}  // namespace

bool ChangeReach::Touches(const fs::path& path) const {
  if (path.empty()) return false;
  const fs::path place = fs::weakly_canonical(path);
  // A submodule changes as a whole.
  for (fs::path above = place; above.has_relative_path(); above = above.parent_path()) {
    if (changed_.contains(above)) return true;
  }
  for (auto file = changed_.lower_bound(place); file != changed_.end() && IsUnder(*file, place); ++file) {
    if (file->extension() != ".md") return true;
  }
  return false;
}

Paths ChangeReach::Resolve(const fs::path& includer, const std::string& name, const Paths& trees) {
  const fs::path beside = (includer.parent_path() / name).lexically_normal();
  if (fs::is_regular_file(beside) || changed_.contains(beside)) return {beside};
  std::string ending = "/" + fs::path(name).lexically_normal().string();
  while (ending.starts_with("/../")) ending.erase(0, 3);
  Paths candidates;
  for (const fs::path& tree : trees)
    std::ranges::copy(Named(library_.Tree(tree), fs::path(name).filename()), std::back_inserter(candidates));
  std::ranges::copy_if(changed_, std::back_inserter(candidates),
                       [&](const fs::path& file) { return file.native().ends_with(ending); });
  std::erase_if(candidates, [&](const fs::path& file) { return !file.native().ends_with(ending); });
  // A stand-in among tests is taken only if there is nothing else.
  const auto among_tests = [&](const fs::path& file) {
    return HasComponent(Branch(file, includer), {"tests", "test"});
  };
  if (!std::ranges::all_of(candidates, among_tests)) std::erase_if(candidates, among_tests);
  return Nearest(std::move(candidates), includer);
}

// Shared sources that have no header of their own name, by each header that they include: any may declare what they
// define. One that includes none is filed under the empty path.
const std::map<fs::path, Paths>& ChangeReach::LooseSources(const fs::path& tree, const Paths& trees) {
  const auto [entry, fresh] = loose_sources_.try_emplace(tree);
  if (!fresh) return entry->second;
  for (const fs::path& source : library_.Tree(tree).sources) {
    if (!IsHostSource(source, tree) || !Siblings(library_.Tree(tree), source, {".h", ".hpp"}).empty()) continue;
    const SourceFile& file = library_.File(source);
    const fs::path owner = OwnerFolder(source, tree);
    const bool shared = !fs::is_directory(owner / "op_host") || HasComponent(owner.filename(), {"common"});
    if (!shared || !file.Registrations().empty()) continue;
    Paths headers;
    for (const Include& include : file.Includes())
      std::ranges::copy(Resolve(source, include.name, trees), std::back_inserter(headers));
    if (headers.empty()) headers.emplace_back();
    for (const fs::path& header : headers) entry->second[header].push_back(source);
  }
  return entry->second;
}

Paths ChangeReach::Implementers(const fs::path& header, const fs::path& tree, const Paths& trees) {
  Paths sources;
  if (!header.empty()) {
    sources = Siblings(library_.Tree(tree), header, {".cpp", ".cc", ".cxx"});
    std::ranges::copy_if(changed_, std::back_inserter(sources),
                         [&](const fs::path& file) { return IsSourceName(file) && file.stem() == header.stem(); });
    std::erase_if(sources, [&](const fs::path& source) { return !IsHostSource(source, header); });
    sources = Nearest(std::move(sources), header);
    // Another operator's header may be implemented under any name in its folder.
    if (HasComponent(header, {"op_host"})) {
      for (const fs::path& source : SourcesIn(header.parent_path())) {
        const auto is_header = [&](const Include& include) {
          return include.name.ends_with(header.filename().native());
        };
        if (std::ranges::any_of(library_.File(source).Includes(), is_header)) sources.push_back(source);
      }
    }
  }
  const auto& loose = LooseSources(tree, trees);
  if (const auto found = loose.find(header); found != loose.end())
    std::ranges::copy(found->second, std::back_inserter(sources));
  return sources;
}

bool ChangeReach::Affects(const OperatorFolder& op, const Paths& with, const std::vector<PlatformProfile>& profiles) {
  if (Touches(op.path)) return true;
  Paths trees = {op.root};
  std::ranges::copy_if(with, std::back_inserter(trees), [&](const fs::path& tree) { return Touches(tree); });
  Paths pending = Implementers({}, op.root, trees);
  for (const PlatformProfile& profile : profiles) {
    std::vector<Source> sources = OwnSources(op.path, profile, library_);
    std::ranges::copy(ForeignSources(op, profile, sources, library_), std::back_inserter(sources));
    for (const Source& source : sources) pending.push_back(source.path);
  }
  for (std::set<fs::path> seen; !pending.empty();) {
    const fs::path file = std::move(pending.back());
    pending.pop_back();
    if (!seen.insert(file).second) continue;
    const auto [edges, fresh] = edges_[trees].try_emplace(file);
    if (fresh && Touches(file)) {
      edges_[trees].erase(edges);
      return true;
    }
    if (fresh) {
      for (const Include& include : library_.File(file).Includes())
        std::ranges::copy(Resolve(file, include.name, trees), std::back_inserter(edges->second));
      for (const fs::path& tree : trees) {
        if (!IsSourceName(file) && IsUnder(file, tree))
          std::ranges::copy(Implementers(file, tree, trees), std::back_inserter(edges->second));
      }
    }
    pending.insert(pending.end(), edges->second.begin(), edges->second.end());
  }
  return false;
}

}  // namespace tilecheck
