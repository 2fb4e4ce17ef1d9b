#include "tools/build/host/header_search.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "harness/files/text_file.h"
#include "tools/build/host/build_cache.h"
#include "tools/build/host/include_folder.h"
#include "tools/build/host/kernel_tiling_header.h"
#include "tools/build/host/operator_layout.h"
#include "tools/build/host/test_support.h"
#include "tools/build/slicing/views.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

size_t Length(const fs::path& path) { return std::distance(path.begin(), path.end()); }

size_t SharedSuffix(const fs::path& a, const fs::path& b) {
  size_t count = 0;
  for (auto i = a.end(), j = b.end(); i != a.begin() && j != b.begin(); ++count) {
    if (*--i != *--j) break;
  }
  return count;
}

/// `name` without its leading "..".
fs::path Tail(const std::string& name) {
  fs::path tail;
  for (const fs::path& part : fs::path(name).lexically_normal()) {
    if (part != "..") tail /= part;
  }
  return tail;
}

/// CANN 8.2 and earlier keep many headers under `experiment/PACKAGE`, and some of those under a further `external`.
fs::path WithoutPackageFolders(const fs::path& name) {
  auto part = name.begin();
  if (Length(name) < 3 || *part != "experiment") return name;
  std::advance(part, 2);
  if (*part == "external") ++part;
  return std::accumulate(part, name.end(), fs::path(), std::divides());
}

const Paths& Named(const SourceTree& tree, const fs::path& name) {
  static const Paths kNoFiles;
  const auto found = tree.by_name.find(name.filename());
  return found == tree.by_name.end() ? kNoFiles : found->second;
}

/// Whose header a file is, as seen from a file that includes it. The later the likelier.
enum class Kinship : uint8_t { kSiblings, kCommon, kOwn };

class Search {
 public:
  Search(const fs::path& source, const SearchScope& scope, SourceLibrary& library)
      : source_(source), scope_(scope), library_(library) {
    folders_ = {scope.own / "first"};
    folders_.insert(folders_.end(), scope.user_folders.begin(), scope.user_folders.end());
    if (!InSdk(source)) AddConventionalFolders();
    folders_.push_back(scope.own / "include");
    if (!InSdk(source)) {
      project_ = scope.project.For(source);
      for (const fs::path& folder : project_.include_folders) {
        if (std::ranges::count(folders_, folder) == 0) folders_.push_back(folder);
      }
      folders_.insert(folders_.end(), {scope.root / "common/inc", scope.root / "common/inc/op_host"});
    }
    std::erase_if(folders_, [&](const fs::path& folder) {
      if (fs::is_directory(folder)) return false;
      plan_.looked_at[folder] = FileStamp(folder);
      return true;
    });
  }

  HeaderPlan Run(const fs::path& prelude) {
    Visit(prelude);
    for (const fs::path& header : project_.forced_includes) {
      if (visited_.contains(header)) continue;
      plan_.flags.insert(plan_.flags.end(), {"-include", header});
      Visit(header);
    }
    Visit(source_);
    // Most definitions mean nothing to most sources, and without them operators share more objects.
    std::ranges::copy_if(
        project_.definitions, std::back_inserter(plan_.definitions), [&](const std::string& definition) {
          const std::string name = definition.substr(0, definition.find_first_of("=("));
          const auto mentions = [&](const fs::path& file) { return library_.File(file).Mentions(name); };
          const auto expands_to = [&](const std::string& other) {
            return other.find(name, other.find('=')) != std::string::npos;
          };
          return std::ranges::any_of(plan_.files, mentions) || std::ranges::any_of(project_.definitions, expands_to);
        });
    plan_.folders = folders_;
    if (scope_.view_flags) AddViewFlags(*scope_.view_flags);
    for (const fs::path& folder : folders_) plan_.flags.push_back("-I" + folder.string());
    if (!overlay_.empty())
      plan_.flags.insert(plan_.flags.end(), {"-idirafter", StoreIncludeFolder(scope_.cache, overlay_)});
    plan_.fingerprint = ContentHash(trace_);
    return plan_;
  }

 private:
  fs::path FindIn(const Paths& folders, const std::string& name) {
    for (const fs::path& folder : folders) {
      const fs::path place = folder / name;
      if (!IsUnder(folder, scope_.cache)) plan_.looked_at.try_emplace(place, FileStamp(place));
      if (std::error_code absent; fs::is_regular_file(place, absent)) return fs::canonical(place);
    }
    return {};
  }

  bool InSdk(const fs::path& file) const { return IsInSdk(file, scope_); }

  /// The empty headers come first, since the machine may have a libtorch of its own.
  void AddViewFlags(const std::vector<std::string>& flags) {
    plan_.flags.insert(plan_.flags.begin(),
                       {"-xc++", "-I" + StoreIncludeFolder(scope_.cache, framework_headers_).string()});
    plan_.flags.insert(plan_.flags.end(), flags.begin(), flags.end());
    for (const std::string& flag : flags) trace_ += flag;
  }

  /// Of the SDK, the host's side of a file needs only the tiling API and the platform.
  bool IsForDevice(const fs::path& name, const fs::path& found, const fs::path& includer) const {
    if (!scope_.view_flags || InSdk(includer) || IsUnder(includer, scope_.cache)) return false;
    const bool is_for_host = name.native().find("tiling") != std::string::npos || HasComponent(name, {"platform"});
    return found.empty() ? name == "kernel_operator.h" : InSdk(found) && !is_for_host;
  }

  void AddConventionalFolders() {
    const fs::path& root = scope_.root;
    const fs::path owner = OwnerFolder(source_, root);
    const Paths& support = scope_.test_support;
    is_test_ = IsTestCode(Branch(source_, owner)) || IsUnder(source_, root / "tests/ut") ||
               std::ranges::any_of(support, [&](const fs::path& folder) { return IsUnder(source_, folder); });
    if (is_test_) {
      if (scope_.drop_in) folders_.push_back(scope_.own / "drop_in");
      folders_.insert(folders_.end(), support.begin(), support.end());
      folders_.push_back(scope_.own / "drop_in");
    }
    folders_.insert(folders_.end(), {root, owner / "op_host"});
    if (owner != root && IsUnder(owner, root)) folders_.push_back(owner.parent_path());
  }

  /// The path as the fingerprint has it: the same for every copy of our headers.
  std::string Label(const fs::path& file) const { return IsUnder(file, scope_.own) ? Branch(file, scope_.own) : file; }

  void Visit(const fs::path& path) {
    if (!visited_.insert(path).second) return;
    const SourceFile& file = library_.File(path);
    trace_ += Label(path) + file.Hash();
    if (!IsUnder(path, scope_.cache)) plan_.files.push_back(path);
    for (const Include& include : file.AllInclusions().tested) {
      tested_.insert(include.name);
      const fs::path found = FindOnPath(include, path);
      trace_ += include.name + '?' + Label(found.empty() ? FindIn(scope_.system_folders, include.name) : found);
    }
    for (const Include& include : file.Includes()) {
      if (scope_.view_flags && IsFrameworkHeader(include.name)) {
        framework_headers_[include.name];
      } else if (const fs::path found = FindOnPath(include, path); !found.empty()) {
        Visit(InSdk(found) ? Displace(found) : found);
      } else if (const fs::path system = FindIn(scope_.system_folders, include.name); !system.empty()) {
        trace_ += system.native() + FileStamp(system);
      } else if (!fs::path(include.name).is_absolute() && !overlay_.contains(include.name)) {
        Forward(include.name, path);
      }
    }
  }

  /// Where the compiler finds a header by itself, short of the system's folders.
  fs::path FindOnPath(const Include& include, const fs::path& includer) {
    const fs::path beside = include.quoted ? FindIn({includer.parent_path()}, include.name) : fs::path();
    return beside.empty() ? FindIn(folders_, include.name) : beside;
  }

  /// Our implementation of a header of the SDK, if we have one. A bare file name is too weak a match.
  fs::path OwnVersion(const fs::path& header) {
    for (fs::path tail = header.relative_path(); Length(tail) > 1; tail = Branch(tail, *tail.begin())) {
      if (fs::path own = FindIn({scope_.own / "include"}, tail); !own.empty()) return own;
    }
    return {};
  }

  /// An include by relative path cannot be redirected, but the header's guard can be defined and ours put first.
  fs::path Displace(const fs::path& header) {
    fs::path own = OwnVersion(header);
    const std::string guard = own.empty() ? "" : library_.File(header).Guard();
    if (guard.empty()) return header;
    if (visited_.insert(header).second) plan_.flags.insert(plan_.flags.end(), {"-D" + guard, "-include", own});
    trace_ += guard;
    return own;
  }

  void Forward(const std::string& name, const fs::path& includer) {
    const fs::path tail = Tail(name);
    fs::path found = InSdk(includer) ? fs::path() : InRepository(tail, includer);
    if (found.empty() && tail != name) found = FindIn({scope_.own / "include"}, tail);
    if (found.empty()) found = InSdkTrees(tail, includer);
    // asc-devkit has a kernel's header under the name of the host's hccl/hccl.h.
    if (!found.empty() && IsKernelsNamesake(found, tail)) found.clear();
    if (found.empty() && tail != WithoutPackageFolders(tail))
      found = FindIn({scope_.own / "include"}, WithoutPackageFolders(tail));
    if (found.empty() && tail.filename() == "kernel_tiling.h") found = GeneratedKernelTiling();
    if (IsForDevice(tail, found, includer)) {
      // The tiling structs are all that the host gets from such a header.
      constexpr const char* kTilingStructs = "kernel_tiling/kernel_tiling.h";
      overlay_[name] = fmt::format("#include \"{}\"\n", kTilingStructs);
      if (!overlay_.contains(kTilingStructs)) Forward(kTilingStructs, includer);
      return;
    }
    // An empty stand-in would turn the answer of `__has_include`.
    if (found.empty() && tested_.contains(name)) return;
    if (found.empty()) {
      plan_.absent.push_back({name, includer});
      found = FindIn({scope_.own / "fallback"}, WithoutPackageFolders(tail));
    }
    overlay_[name] = found.empty() ? "" : fmt::format("#include \"{}\"\n", found.string());
    trace_ += name + '>' + Label(found);
    if (!found.empty()) Visit(found);
  }

  bool IsKernelsNamesake(const fs::path& header, const fs::path& name) {
    return InSdk(header) && library_.File(header).Mentions("__aicore__") &&
           !FindIn({scope_.own / "fallback"}, name).empty();
  }

  Kinship KinshipOf(const fs::path& header, const fs::path& includer) const {
    const fs::path home = OperatorHome(header, scope_.root);
    if (home.empty() || home.filename().native().ends_with("common")) {
      const auto says_shared = [](const fs::path& part) {
        return HasComponent(part, {"include", "inc"}) || part.native().ends_with("common") ||
               part.native().ends_with("utils");
      };
      return std::ranges::any_of(Branch(header, scope_.root).parent_path(), says_shared) ? Kinship::kCommon
                                                                                         : Kinship::kSiblings;
    }
    return IsUnder(includer, home) || IsUnder(source_, home) ? Kinship::kOwn : Kinship::kSiblings;
  }

  fs::path InRepository(const fs::path& name, const fs::path& includer) {
    if (IsUnder(includer, scope_.cache)) return {};
    fs::path best;
    fs::path rival;
    std::tuple<bool, Kinship, size_t, bool, bool, size_t> best_rank;
    Paths namesakes = Named(library_.Tree(scope_.root), name);
    // The walk of the repository passes over an operator in a hidden or a build folder.
    if (const fs::path owner = OwnerFolder(source_, scope_.root); owner != scope_.root && !InSdk(source_)) {
      std::ranges::copy(Named(library_.Tree(owner), name), std::back_inserter(namesakes));
    }
    for (const fs::path& file : namesakes) {
      const fs::path branch = Branch(file, includer);
      if (SharedSuffix(file, name) < Length(name) || InSdk(file) || (!is_test_ && IsTestCode(branch))) continue;
      const std::tuple rank(!HasComponent(branch, {"experimental"}), KinshipOf(file, includer),
                            SharedDepth(file, includer), ArchComponent(branch) == ArchComponent(source_),
                            !HasComponent(branch, {"tests", "stub"}), SharedDepth(file, source_));
      if (best.empty() || rank > best_rank) {
        std::tie(best, best_rank, rival) = std::tuple(file, rank, fs::path());
      } else if (rank == best_rank && library_.Text(file) != library_.Text(best)) {
        rival = file;
      }
    }
    if (!rival.empty()) {
      plan_.notes.push_back(fmt::format("\"{}\" may be {} or {}, which differ; the first was taken, and -I chooses",
                                        name.string(), Branch(best, scope_.root).string(),
                                        Branch(rival, scope_.root).string()));
    }
    return best.empty() ? best : fs::canonical(best);
  }

  /// An installed SDK arranges its headers otherwise than its source tree does, so part of the path is enough there.
  fs::path InSdkTrees(const fs::path& name, const fs::path& includer) {
    fs::path best;
    std::tuple<size_t, bool, size_t> best_rank;
    size_t public_namesakes = 0;
    for (const fs::path& tree : scope_.with) {
      for (const fs::path& file : Named(library_.Tree(tree), name)) {
        const fs::path branch = tree.filename() / Branch(file, tree);
        const bool is_public = HasComponent(branch, {"include", "pkg_inc", "inc"});
        const size_t suffix = SharedSuffix(file, name);
        if (IsTestCode(Branch(file, tree)) || (!is_public && suffix < Length(name))) continue;
        public_namesakes += is_public ? 1 : 0;
        const std::tuple rank(suffix, is_public, SharedDepth(file, includer));
        if (best.empty() || rank > best_rank) std::tie(best, best_rank) = std::tie(file, rank);
      }
    }
    if (best.empty() || (std::get<0>(best_rank) == 1 && Length(name) > 1 && public_namesakes > 1)) return {};
    const fs::path own = OwnVersion(best);
    return own.empty() ? fs::canonical(best) : own;
  }

  fs::path GeneratedKernelTiling() {
    std::vector<const SourceFile*> headers;
    for (const fs::path& tree : scope_.with) {
      Paths files;
      for (const auto& [name, namesakes] : library_.Tree(tree).by_name) {
        if (name.ends_with("tilingdata.h")) files.insert(files.end(), namesakes.begin(), namesakes.end());
      }
      std::ranges::sort(files);
      for (const fs::path& file : files) {
        if (!IsTestCode(Branch(file, tree))) headers.push_back(&library_.File(file));
      }
    }
    if (headers.empty()) return {};
    return StoreFiles(scope_.cache, {{"kernel_tiling.h", KernelTilingHeader(headers)}}) / "kernel_tiling.h";
  }

  const fs::path& source_;
  const SearchScope& scope_;
  SourceLibrary& library_;
  bool is_test_ = false;
  SourceFlags project_;
  Paths folders_;
  std::set<std::string> visited_;
  std::set<std::string> tested_;
  std::map<std::string, std::string> overlay_;
  std::map<std::string, std::string> framework_headers_;
  std::string trace_;
  HeaderPlan plan_;
};

}  // namespace

bool IsInSdk(const fs::path& file, const SearchScope& scope) {
  return std::ranges::any_of(scope.with, [&](const fs::path& tree) {
    return IsUnder(file, tree) && !(IsUnder(file, scope.root) && IsUnder(scope.root, tree));
  });
}

HeaderPlan PlanHeaders(const fs::path& source, const fs::path& prelude, const SearchScope& scope,
                       SourceLibrary& library) {
  return Search(source, scope, library).Run(prelude);
}

}  // namespace tilecheck
