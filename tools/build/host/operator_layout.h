// Where an operator's host sources lie, in the repository layout and in the stand-alone ones.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tools/build/host/builder.h"
#include "tools/build/host/source_tree.h"

namespace tilecheck {

enum class Role : uint8_t {
  kTiling,     ///< Instrumented; the build fails without it.
  kSignature,  ///< An OpDef or InferShape: left out, with a note, if it does not build.
  kProperty,
  kTest,
  kTestSupport,
};

struct Source {
  std::filesystem::path path;
  Role role;
  bool is_viewed = false;  ///< It is compiled through the views of a directly launched operator.
};

/// The canonical path of an operator's folder or a tree; for an `op_host`, that of the folder above it. Throws
/// InputError if `path` is no folder.
std::filesystem::path CanonicalFolder(const std::filesystem::path& path);

/// The repository or project that the operator at `folder` is part of.
std::filesystem::path FindRoot(const std::filesystem::path& folder);

/// The folder that holds the `op_host` or `tests` above this file; failing that, the file's own folder.
std::filesystem::path OwnerFolder(const std::filesystem::path& file, const std::filesystem::path& root);

/// The folder of the operator that `file` belongs to; empty for code that operators share.
std::filesystem::path OperatorHome(const std::filesystem::path& file, const std::filesystem::path& root);

/// The component of `relative` that names an architecture or chip, such as "arch35"; or "".
std::string ArchComponent(const std::filesystem::path& relative);

/// Makes `profile` build the sources of `chip`, whichever chip its figures name. No operator reads this mark.
void UseSourcesOf(const PlatformProfile& chip, PlatformProfile& profile);

/// The name of the subfolder in which the operator at `folder` keeps what is particular to this chip.
std::string ArchFolder(const std::filesystem::path& folder, const PlatformProfile& profile);

/// Whether a source of the repository, seen from the operator at `from`, is host code: no kernel, test, example or
/// framework plug-in.
bool IsHostSource(const std::filesystem::path& file, const std::filesystem::path& from);

/// The sources in the operator's own folder that it needs on this chip, by name and by content.
std::vector<Source> OwnSources(const std::filesystem::path& folder, const PlatformProfile& profile,
                               SourceLibrary& library);

/// As OwnSources, for every chip.
std::vector<Source> AllOwnSources(const std::filesystem::path& folder, SourceLibrary& library);

bool HasTiling(const std::vector<Source>& sources);

/// The operator types that the sources define or register, the one that `folder` is named after first.
std::vector<std::string> OpTypes(const std::filesystem::path& folder, const std::vector<Source>& sources,
                                 SourceLibrary& library);

/// Those of `types` that the sources give a tiling function.
std::vector<std::string> TiledTypes(const std::vector<std::string>& types, const std::vector<Source>& sources,
                                    SourceLibrary& library);

/// In a folder of several operators, the sources that register nothing for `op_type`. The linker draws in again any
/// that it needs.
std::vector<Source> SourcesOfOtherOperators(const std::vector<Source>& sources, const std::string& op_type,
                                            SourceLibrary& library);

/// Those of SourcesOfOtherOperators that plainly are another operator's: they register only for it or are named after
/// it, and do not speak of `op_type`. The sources of an operator that `op_type` names in a string stay, since its
/// tiling may look that operator up.
std::vector<Source> SourcesOnlyForOthers(const std::vector<Source>& sources, const std::string& op_type,
                                         SourceLibrary& library);

/// Every source of the operator's repository, and of its own folder if the walk of the repository skips that.
Paths SourcesAround(const OperatorFolder& op, SourceLibrary& library);

}  // namespace tilecheck
