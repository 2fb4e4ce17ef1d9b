// A finding that is followed from one run to the next, under an identity that unrelated edits leave alone.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "harness/model/finding.h"

namespace tilecheck {

enum class Standing : uint8_t { kNew, kKnown, kFixed };

std::string ToString(Standing standing);

/// A finding's location, taken apart.
struct SourcePlace {
  std::filesystem::path file{};  ///< Empty if the finding has no location.
  uint64_t line = 0;

  static SourcePlace Of(const Finding& finding);
};

/// The lines of a source file; none if it is gone.
std::vector<std::string> SourceLines(const std::filesystem::path& file);

/// What makes a finding the same in two versions of a source. It holds no line number, folder or message.
struct Identity {
  std::string op{};
  std::string kind{};
  std::string subject{};
  std::string file{};      ///< Without its folder.
  std::string function{};  ///< Without parameters and template arguments.
  std::string code{};      ///< The source line, without comments and with white space collapsed.
  uint64_t repeat = 0;     ///< How many lines above it in the same function have the same code.

  /// Reads the source as it is now.
  static Identity Of(const std::string& op, const Finding& finding);

  std::string Id() const;

  /// Whether the two are the same line of code, in a function or a file that was renamed.
  bool IsRenamed(const Identity& other) const;

  TILECHECK_FIELDS(op, kind, subject, file, function, code, repeat)
};

struct TrackedFinding {
  Identity identity{};
  Finding finding{};
  Standing standing = Standing::kNew;
  std::string folder{};  ///< The operator's.
  std::vector<std::string> profiles{};
  std::string smallest_case{};  ///< As text.
  std::string replay{};         ///< The command; empty if the finding is not saved.
  uint64_t excerpt_start = 0;   ///< The number of the excerpt's first line.
  std::vector<std::string> excerpt{};

  TILECHECK_FIELDS(identity, finding, standing, folder, profiles, smallest_case, replay, excerpt_start, excerpt)
};

/// A new finding, with its identity and excerpt read from the source as it is now.
TrackedFinding Track(const std::string& op, const std::filesystem::path& folder, const std::string& profile,
                     const Finding& finding);

/// One entry per fault, with all the profiles that show it: those that gate first, and of those the new ones.
/// A fault is fixed only if it is fixed on every profile, and new only if it is known on none.
std::vector<TrackedFinding> MergeProfiles(const std::vector<TrackedFinding>& findings);

/// For a terminal: the standing, the finding, its case and how to replay it.
std::string FormatTracked(const TrackedFinding& tracked);

/// "1 new, 2 known, 0 fixed".
std::string FormatStandings(const std::vector<TrackedFinding>& findings);

}  // namespace tilecheck
