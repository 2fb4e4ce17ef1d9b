#include "tools/build/changes/change_reach.h"

#include <algorithm>
#include <deque>

#include "tools/build/changes/linked_names.h"
#include "tools/build/changes/macro_includes.h"
#include "tools/build/host/call_routes.h"
#include "tools/build/host/cmake_lists.h"
#include "tools/build/host/compiler_flags.h"
#include "tools/build/host/foreign_sources.h"
#include "tools/build/host/operator_layout.h"
#include "tools/build/host/project_flags.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

/// As many links as the system follows in one path.
constexpr int kMostLinks = 40;

bool IsProse(const fs::path& file) { return file.extension() == ".md"; }

void AddPaths(Paths& paths, const Paths& more) { paths.insert(paths.end(), more.begin(), more.end()); }

/// Every folder, link and file that the system passes on its way to `path`, the end last.
Paths StepsTo(const fs::path& path) {
  Paths steps;
  fs::path here = "/";
  const fs::path whole = fs::absolute(path);
  std::deque<fs::path> parts(whole.begin(), whole.end());
  for (int links = 0; !parts.empty();) {
    const fs::path part = std::move(parts.front());
    parts.pop_front();
    if (part.empty() || part == ".") continue;
    here = part == ".." ? here.parent_path() : here / part;
    steps.push_back(here);
    std::error_code no_link;
    const fs::path target = fs::read_symlink(here, no_link);
    if (no_link || ++links > kMostLinks) continue;
    here = here.parent_path();
    parts.insert(parts.begin(), target.begin(), target.end());
  }
  return steps;
}

}  // namespace

bool ChangeReach::Touches(const fs::path& path) const {
  if (path.empty()) return false;
  // A folder on the way is in the list if it is a link, or a submodule, which changes as a whole.
  const Paths steps = StepsTo(path);
  if (std::ranges::any_of(steps, [&](const fs::path& step) { return changes_.contains(step); })) return true;
  for (auto file = changes_.lower_bound(steps.back()); file != changes_.end() && IsUnder(file->first, steps.back());
       ++file) {
    if (!IsProse(file->first)) return true;
  }
  return false;
}

// A project file above the operator, even one that is gone, and the CMake files that belong to no other operator.
bool ChangeReach::ChangesSettings(const OperatorFolder& op) const {
  return std::ranges::any_of(changes_, [&](const auto& change) {
    const fs::path& file = change.first;
    const bool is_above = IsUnder(op.path, file.parent_path());
    if (file.filename() == "tilecheck.json") return is_above;
    return IsCMakeName(file) && (is_above || (IsUnder(file, op.root) && OperatorHome(file, op.root).empty()));
  });
}

// A source that registered something for the operator no longer shows it if that is what the change removed.
bool ChangeReach::ChangesRegistration(const OperatorFolder& op) const {
  const std::vector<std::string> dependencies = ReadCMakeFacts(op.path).dependencies;
  return std::ranges::any_of(changes_, [&](const auto& change) {
    const auto& [path, earlier_text] = change;
    const auto is_named = [&text = earlier_text](const std::string& type) {
      return text.find(type) != std::string::npos;
    };
    const auto is_home = [&file = path](const std::string& folder) { return HasComponent(file, {folder}); };
    const bool in_dependency = std::ranges::any_of(dependencies, is_home);
    if (!IsUnder(path, op.root) || !IsHostSource(path, op.path)) return false;
    if (in_dependency && IsCMakeName(path)) return true;
    if (!in_dependency && std::ranges::none_of(op.op_types, is_named)) return false;
    return std::ranges::any_of(SourceFile(path, earlier_text).Registrations(),
                               [&](const FoundRegistration& registration) {
                                 return in_dependency || std::ranges::count(op.op_types, registration.op_type) != 0;
                               });
  });
}

// A prototype or a wrapper may lie anywhere in the repository.
bool ChangeReach::ChangesRoutes(const OperatorFolder& op) {
  for (const auto& [path, earlier_text] : changes_) {
    if (!IsUnder(path, op.root) || !IsCodeName(path)) continue;
    for (const std::string& type : op.op_types) {
      if (MayShowRoute(earlier_text, type) || (fs::is_regular_file(path) && MayShowRoute(library_.Text(path), type)))
        return true;
    }
  }
  return false;
}

std::vector<std::string> ChangeReach::AllFlags(const OperatorInputs& inputs) {
  std::set<std::string> of_project;
  for (const PlatformProfile& profile : inputs.profiles) {
    const ProjectFlags project(inputs.op, profile.Family(), BuildPurpose::kProduct, inputs.compile_commands);
    for (const Source& source : OwnSources(inputs.op.path, profile, library_)) {
      const SourceFlags flags = project.For(source.path);
      for (const std::string& definition : flags.definitions) of_project.insert("-D" + definition);
      for (const fs::path& file : flags.forced_includes) of_project.insert("-include" + file.string());
      for (const fs::path& folder : flags.include_folders) of_project.insert("-I" + folder.string());
    }
  }
  std::vector<std::string> flags = inputs.flags;
  flags.insert(flags.end(), of_project.begin(), of_project.end());
  return flags;
}

Paths ChangeReach::Resolve(const fs::path& includer, const Include& include, const Places& places) {
  const fs::path beside = includer.parent_path() / include.name;
  if (include.quoted && fs::is_regular_file(beside)) return {beside};
  Paths candidates = {beside};
  for (const fs::path& folder : places.include_folders) candidates.push_back(folder / include.name);
  // These find what the list of a tree lacks: a header in a hidden or linked folder, or with an unusual ending.
  for (fs::path above = includer.parent_path(); IsUnder(above, places.root) && above.has_relative_path();
       above = above.parent_path()) {
    for (const char* folder : {"", "op_host", "op_kernel", "common/inc", "common/inc/op_host"}) {
      candidates.push_back(above / folder / include.name);
    }
  }
  std::erase_if(candidates, [&](const fs::path& file) { return !fs::is_regular_file(file) && !Touches(file); });

  // SDKs, and kernels that climb with "..", are installed otherwise than they lie, so only the file's name counts.
  const fs::path name = fs::path(include.name).lexically_normal();
  const std::string ending = "/" + (*name.begin() == ".." ? name.filename() : name).string();
  const auto may_be_meant = [&](const fs::path& file) {
    const bool in_sdk = std::ranges::any_of(places.with, [&](const fs::path& tree) { return IsUnder(file, tree); });
    return (in_sdk ? file.filename() == name.filename() : file.native().ends_with(ending)) &&
           !HasComponent(Branch(file, includer), {"tests", "test"});
  };
  Paths trees = places.with;
  trees.push_back(places.root);
  for (const fs::path& tree : trees) {
    const auto& by_name = library_.Tree(tree).by_name;
    if (const auto namesakes = by_name.find(name.filename()); namesakes != by_name.end()) {
      std::ranges::copy_if(namesakes->second, std::back_inserter(candidates), may_be_meant);
    }
  }
  for (const auto& [file, earlier_text] : changes_) {
    if (file.native().ends_with(name.filename().native()) && may_be_meant(file)) candidates.push_back(file);
  }
  return candidates;
}

const ChangeReach::Definers& ChangeReach::DefinersIn(const fs::path& tree) {
  const auto [entry, is_new] = definers_.try_emplace(tree);
  if (!is_new) return entry->second;
  const auto add = [&, &definers = entry->second](const fs::path& source, std::string_view text) {
    for (const std::string& name : FindLinkedNames(text).defined) definers[name].push_back(source);
  };
  for (const fs::path& source : library_.Tree(tree).sources) {
    if (IsHostSource(source, tree)) add(source, library_.Text(source));
  }
  for (const auto& [file, earlier_text] : changes_) {
    if (IsUnder(file, tree) && IsHostSource(file, tree)) add(file, earlier_text);
  }
  return entry->second;
}

const Paths& ChangeReach::Edges(const fs::path& file, const Places& places) {
  auto& known = edges_[places];
  if (const auto found = known.find(file); found != known.end()) return found->second;
  Paths edges;
  const Inclusions& inclusions = library_.File(file).AllInclusions();
  for (const std::vector<Include>* includes : {&inclusions.host, &inclusions.device, &inclusions.tested}) {
    for (const Include& include : *includes) AddPaths(edges, Resolve(file, include, places));
  }
  Paths trees = places.with;
  trees.push_back(places.root);
  for (const std::string& name : FindLinkedNames(library_.Text(file)).declared) {
    for (const fs::path& tree : trees) {
      const Definers& definers = DefinersIn(tree);
      if (const auto found = definers.find(name); found != definers.end()) AddPaths(edges, found->second);
    }
  }
  return known[file] = std::move(edges);
}

Paths ChangeReach::StartingFiles(const OperatorInputs& inputs, const Places& places) {
  const OperatorFolder& op = inputs.op;
  Paths files = inputs.properties;
  for (const PlatformProfile& profile : inputs.profiles) {
    std::vector<Source> sources = OwnSources(op.path, profile, library_);
    std::ranges::copy(ForeignSources(op, profile, sources, library_), std::back_inserter(sources));
    for (const Source& source : sources) files.push_back(source.path);
  }
  // Helpers and kernels. The kernels of a project with a folder for each operator lie beside its op_host.
  for (const fs::path& folder : {op.path, op.path / "op_kernel", op.root / "op_kernel" / op.path.filename()}) {
    for (const auto& [name, namesakes] : library_.Tree(folder).by_name) {
      std::ranges::copy_if(namesakes, std::back_inserter(files), [&](const fs::path& file) {
        return IsHostSource(file, folder) || HasComponent(Branch(file, op.path), {"op_kernel"});
      });
    }
  }
  for (const std::string& name : ForcedIncludes(inputs.flags)) {
    AddPaths(files, Resolve(fs::current_path() / "flags", {name, true}, places));
  }
  return files;
}

bool ChangeReach::Affects(const OperatorInputs& given) {
  const OperatorFolder& op = given.op;
  if (std::ranges::all_of(changes_, [](const auto& change) { return IsProse(change.first); })) return false;
  if (Touches(op.path) || ChangesSettings(op) || ChangesRegistration(op) || ChangesRoutes(op)) return true;
  if (Touches(given.compile_commands)) return true;
  OperatorInputs inputs = given;
  inputs.flags = AllFlags(given);
  if (std::ranges::any_of(LibraryFolders(inputs.flags), [&](const fs::path& folder) { return Touches(folder); }))
    return true;
  Places places{op.root, {}, IncludeFolders(inputs.flags)};
  std::ranges::copy_if(inputs.with, std::back_inserter(places.with),
                       [&](const fs::path& tree) { return Touches(tree); });

  std::set<fs::path> seen;
  std::vector<const SourceFile*> reached;
  for (Paths pending = StartingFiles(inputs, places); !pending.empty();) {
    const size_t known = reached.size();
    while (!pending.empty()) {
      const fs::path path = std::move(pending.back());
      pending.pop_back();
      if (!seen.insert(path).second) continue;
      if (Touches(path)) return true;
      // The compiler looks for a quoted name beside the link, and the header search beside its target.
      const fs::path file = fs::weakly_canonical(path.parent_path()) / path.filename();
      if (file != path || fs::is_symlink(file)) pending.insert(pending.end(), {file, fs::weakly_canonical(file)});
      if (file != path || !fs::is_regular_file(file)) continue;
      reached.push_back(&library_.File(file));
      AddPaths(pending, Edges(file, places));
    }
    if (reached.size() == known) break;
    // Any file that was reached may define a macro that another includes, and those headers may define more.
    for (const SourceFile* file : reached) {
      for (const std::string& macro : file->AllInclusions().by_macro) {
        const auto headers = HeadersNamedBy(macro, reached, inputs.flags);
        if (!headers) return true;
        for (const Include& header : *headers) AddPaths(pending, Resolve(file->Path(), header, places));
      }
    }
  }
  return false;
}

}  // namespace tilecheck
