// ListOperators of builder.h. The walk goes through every folder, also those whose operators are not tested, so that
// it can say what it saw there.
#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <set>

#include "harness/model/names.h"
#include "tools/build/host/direct_operators.h"
#include "tools/build/host/foreign_sources.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

/// How far the walk looks behind a link, which may lead to the top of a whole disk.
constexpr int kLevelsBehindLink = 4;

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

/// Why the operators in and under `folder` are not tested; "" if they are.
std::string WhySkipped(const fs::path& folder) {
  const std::string name = folder.filename();
  const char* kind = nullptr;
  if (fs::is_symlink(folder)) {
    kind = "symbolic link";
  } else if (name.starts_with('.')) {
    kind = "hidden folder";
  } else if (IsBuildFolder(folder)) {
    kind = "build folder";
  } else if (name == "docs" || name == "tests") {
    kind = "folder";
  }
  return kind == nullptr ? ""
                         : fmt::format("the search skips the {} {}; name the operator's folder to test it", kind, name);
}

class OperatorWalk {
 public:
  OperatorListing Run(const fs::path& start) {
    start_ = start;
    Search(start);
    std::ranges::sort(listing_.operators);
    // A link to what was reached anyway hides nothing.
    std::set<fs::path> reached(listing_.operators.begin(), listing_.operators.end());
    for (const PassedOver& entry : listing_.passed_over) reached.insert(entry.folder);
    std::erase_if(listing_.passed_over, [&](const PassedOver& entry) {
      std::error_code unreadable;
      const fs::path target = fs::canonical(entry.folder, unreadable);
      return target != entry.folder && reached.contains(target);
    });
    std::ranges::sort(listing_.passed_over, {}, &PassedOver::folder);
    return std::move(listing_);
  }

 private:
  /// Every folder in `folder` that may hold operators, links and hidden ones included.
  Paths Children(const fs::path& folder) {
    Paths children;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
      std::error_code broken_link;
      if (entry.is_directory(broken_link) && entry.path().filename() != ".git") children.push_back(entry.path());
    }
    if (error) listing_.passed_over.push_back({folder, "it cannot be read: " + error.message()});
    return children;
  }

  /// Runs `look`. A folder or file that cannot be read is listed, and stops nothing else.
  void Guarded(const fs::path& folder, const std::function<void()>& look) {
    try {
      look();
    } catch (const InputError& error) {
      listing_.passed_over.push_back({folder, error.what()});
    } catch (const fs::filesystem_error& error) {
      listing_.passed_over.push_back({folder, "it cannot be read: " + error.code().message()});
    }
  }

  void Search(const fs::path& folder) {
    std::vector<Source> sources = AllOwnSources(folder, library_);
    OperatorFolder op{.path = folder};
    if (OpTypes(folder, sources, library_).empty() && MayHoldKernels(folder, library_))
      op.direct = FindDirectOperators(folder, FindRoot(folder), library_);
    const bool is_direct = !op.direct.empty();
    if (is_direct) sources.clear();
    const bool has_host = fs::is_directory(folder / "op_host");
    const size_t known = listing_.operators.size();
    if (op.IsProgram() && folder != start_ && !fs::exists(folder / "cases.json")) {
      listing_.passed_over.push_back({folder, "it is a program without a cases.json; name its folder to test it"});
    } else if (is_direct) {
      listing_.operators.push_back(folder);
    }
    if (!sources.empty()) Classify(folder, sources);
    if (!is_direct && listing_.operators.size() == known && (!sources.empty() || LooksLikeOperator(folder))) {
      listing_.passed_over.push_back(
          {folder, has_host || !sources.empty() || HoldsTilingSource(folder)
                       ? "no tiling function is registered; a plain one needs an adapter, which `tilecheck init` drafts"
                       : "it has a cases.json, and no source of an operator"});
    }
    const bool is_leaf = !sources.empty() || (has_host && folder != start_);
    for (const fs::path& child : Children(folder)) {
      if ((is_leaf || is_direct) && IsPartOfOperator(child)) continue;
      Guarded(child, [&] {
        const std::string reason = WhySkipped(child);
        if (!is_leaf && reason.empty()) return Search(child);
        Survey(child,
               !reason.empty() ? reason
                               : fmt::format("it lies inside the operator's folder {}; name its own folder to test it",
                                             folder.filename().string()),
               is_leaf || child.filename() == "tests", fs::is_symlink(child) ? kLevelsBehindLink : INT_MAX);
      });
    }
  }

  void Classify(const fs::path& folder, const std::vector<Source>& sources) {
    if (const Paths several = OperatorsInProject(folder, library_); several.size() > 1) {
      listing_.operators.insert(listing_.operators.end(), several.begin(), several.end());
      for (const fs::path& child : Children(folder / "op_host")) {
        if (std::ranges::count(several, child) != 0 || !LooksLikeOperator(child)) continue;
        const std::string reason = WhySkipped(child);
        listing_.passed_over.push_back(
            {child, reason.empty() ? "it has no OpDef, as the folders beside it do" : reason});
      }
    } else if (const OperatorFolder op{folder, FindRoot(folder), OpTypes(folder, sources, library_)};
               folder == start_ || (HasTiling(sources) && !op.op_types.empty()) || HasForeignTiling(op, library_)) {
      listing_.operators.push_back(folder);
    }
  }

  /// Lists what looks like an operator in a folder that is not searched. Among tests, and inside an operator, names
  /// such as op_host and cases.json are commonplace, so only a registration counts there.
  void Survey(const fs::path& folder, const std::string& reason, bool needs_registration, int levels) {
    if (needs_registration ? !OpTypes(folder, AllOwnSources(folder, library_), library_).empty()
                           : LooksLikeOperator(folder)) {
      listing_.passed_over.push_back({folder, reason});
      return;
    }
    if (levels == 0) return;
    for (const fs::path& child : Children(folder)) {
      if (fs::is_symlink(child) || child.filename() == "op_host") continue;
      Guarded(child, [&] { Survey(child, reason, needs_registration || child.filename() == "tests", levels - 1); });
    }
  }

  static bool IsPartOfOperator(const fs::path& child) {
    return HasComponent(child.filename(), {"op_host", "op_kernel", "op_kernel_aicpu", "op_graph", "op_api"});
  }

  bool HoldsTilingSource(const fs::path& folder) {
    return std::ranges::any_of(SourcesIn(folder), [&](const fs::path& file) {
      // A repository's shared tiling code is no operator.
      const bool is_named = Lowercase(file.filename().native()).find("tiling") != std::string::npos &&
                            IsHostSource(file, start_) && !HasComponent(Branch(file, start_), {"common"});
      return is_named || library_.File(file).Has(Registers::kTiling);
    });
  }

  bool LooksLikeOperator(const fs::path& folder) {
    return fs::is_directory(folder / "op_host") || fs::exists(folder / "cases.json") || HoldsTilingSource(folder);
  }

  fs::path start_;
  SourceLibrary library_;
  OperatorListing listing_;
};

}  // namespace

OperatorListing ListOperators(const fs::path& path) { return OperatorWalk().Run(CanonicalFolder(path)); }

Paths FindOperators(const fs::path& path) { return ListOperators(path).operators; }

}  // namespace tilecheck
