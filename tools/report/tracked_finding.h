// A finding that is followed from one run to the next, under an identity that unrelated edits leave alone.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "harness/model/case.h"
#include "tools/report/identity.h"

namespace tilecheck {

enum class Standing : uint8_t { kNew, kKnown, kFixed };

std::string ToString(Standing standing);

/// A few lines of source around one line, as they were when the finding was made.
struct SourceExcerpt {
  uint64_t start = 0;  ///< The number of the first line.
  std::vector<std::string> lines{};

  TILECHECK_FIELDS(start, lines)
};

struct TrackedFinding {
  Identity identity{};
  Finding finding{};
  Standing standing = Standing::kNew;
  std::string folder{};                 ///< The operator's.
  std::vector<std::string> profiles{};  ///< The first is the one on which `cases` show it.
  std::string smallest_case{};          ///< As text, or the name of the operator's own case.
  std::string replay{};                 ///< The command; empty if the finding is not saved.
  SourceExcerpt excerpt{};
  SourceExcerpt other_excerpt{};  ///< For a race, around its second access.
  std::vector<Case> cases{};      ///< What reproduces it; none once it is fixed.
  /// A baseline lists it. In a campaign, a finding is also known if an earlier run had it, but then it still fails.
  bool excused = false;
  std::string picture{};  ///< For a finding of the kernel check, an SVG document that draws the plan.
  /// An earlier run of a campaign found it, and this one could not run its operator to see whether it is still there.
  bool untried = false;

  /// Whether it keeps the run from passing.
  bool Fails() const { return finding.Gates() && standing != Standing::kFixed && !excused; }

  TILECHECK_FIELDS(identity, finding, standing, folder, profiles, smallest_case, replay, excerpt, other_excerpt, cases,
                   excused, picture, untried)
};

/// A new finding, with its identity and excerpt read from the source as it is now.
TrackedFinding Track(const std::string& op, const std::filesystem::path& folder, const std::string& profile,
                     const Finding& finding);

/// The order of reports: bugs, questions, missing checks, warnings, and then the fixed findings. Within a verdict,
/// those that fail the run come first, of those the new ones, and of those the typical ones.
bool IsReportedBefore(const TrackedFinding& one, const TrackedFinding& other);

/// One entry per fault, with all the profiles that show it, in the order of reports.
/// A fault is fixed only if it is fixed on every profile, and new only if it is known on none.
std::vector<TrackedFinding> MergeProfiles(const std::vector<TrackedFinding>& findings);

/// The command that replays a saved finding from the working directory.
std::string ReplayCommand(const std::filesystem::path& file);

/// For a terminal: a line with the chips after the first, if there are any.
std::string FormatOtherChips(const TrackedFinding& tracked);

/// For a terminal: the standing, the finding, its case and how to replay it.
std::string FormatTracked(const TrackedFinding& tracked);

}  // namespace tilecheck
