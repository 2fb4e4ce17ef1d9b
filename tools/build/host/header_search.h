// Finds every header that a source includes, and gives the compiler the flags that make it find the same ones.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "tools/build/host/project_flags.h"

namespace tilecheck {

struct SearchScope {
  std::filesystem::path cache{};
  std::filesystem::path own{};   ///< The cached copy of share/tilecheck.
  std::filesystem::path root{};  ///< The operator's repository.
  Paths with{};
  Paths user_folders{};    ///< From the user's -I flags.
  Paths system_folders{};  ///< The compiler's.
  bool drop_in = false;    ///< Whether our executor stands in for the repository's test support code.
  Paths test_support{};    ///< The folders of that code, for a program of tests.
  ProjectFlags project{};
  /// Set for a source that is compiled through views, to the flags that bring them in. The headers of the framework and
  /// of the device are then empty.
  std::optional<std::vector<std::string>> view_flags{};
};

/// Whether the file belongs to a `--with` tree, and not to the operator's own project.
bool IsInSdk(const std::filesystem::path& file, const SearchScope& scope);

/// A header that was found nowhere. The compiler gets an empty file or our fallback, which is enough if it is unused.
struct AbsentHeader {
  std::string name;
  std::filesystem::path includer;
};

struct HeaderPlan {
  std::vector<std::string> flags;
  Paths files;    ///< The source and the headers of the user's that it reaches.
  Paths folders;  ///< Those of the -I flags.
  std::vector<AbsentHeader> absent;
  std::vector<std::string> notes;        ///< One for each name that two different headers fit equally well.
  std::vector<std::string> definitions;  ///< Those of the project's build that `files` mention.
  Stamps looked_at;  ///< Each place where a header was looked for, since a new one there would hide a later one.
  /// Changes if any file that it reaches, ours included, changes or is found elsewhere.
  std::string fingerprint;
};

/// The result depends on the source and the scope alone, so operators that share a source share its object.
/// `prelude` is a header of ours that is included first.
HeaderPlan PlanHeaders(const std::filesystem::path& source, const std::filesystem::path& prelude,
                       const SearchScope& scope, SourceLibrary& library);

}  // namespace tilecheck
