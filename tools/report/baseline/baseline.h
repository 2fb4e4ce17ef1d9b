// The committed list of a repository's known findings. docs/ci.md has the format.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "harness/model/case.h"
#include "tools/report/tracked_finding.h"

namespace tilecheck {

constexpr int64_t kBaselineVersion = 1;

struct BaselineEntry {
  std::string folder{};  ///< The operator's, as BaselineFolder gives it.
  Identity identity{};
  std::string profile{};
  std::string message{};
  std::vector<Case> cases{};  ///< What reproduces it. If none, one of the operator's own cases does.
  std::string comment{};      ///< The user's.
  /// The names of the operator's own cases that showed it when the entry was written. It excuses no others. An entry
  /// that does not say excuses them all.
  std::optional<std::set<std::string>> failing_cases{};
  /// Generated cases that showed none of the operator's entries for this chip then. The first such entry holds them.
  std::vector<Case> clean_cases{};

  TILECHECK_FIELDS(folder, identity, profile, message, cases, comment, failing_cases, clean_cases)
};

using Baseline = std::vector<BaselineEntry>;

/// Names an operator's folder in the same way in every checkout of the repository at `root`.
std::string BaselineFolder(const std::filesystem::path& folder, const std::filesystem::path& root);

/// Throws InputError that names the file and the field.
Baseline ReadBaseline(const std::filesystem::path& path);

/// In a fixed order and without line numbers, so that it changes only when the findings do.
std::string FormatBaseline(Baseline baseline);

Baseline EntriesFor(const Baseline& baseline, const std::string& folder, const std::string& op);

/// For the id of each entry whose own cases were run, the findings that they showed. It is empty for an entry
/// whose fault has spread to a case that was clean.
using BaselineEvidence = std::map<std::string, std::vector<Identity>>;

/// For each of one operator's findings, the entry that covers it, or null. An entry covers one finding: the one with
/// its identity, or else the one that its own cases now show at its line, or else one at its line in a function or
/// file that was renamed. So a copy of a known faulty line is new, and so is another caller of it.
///
/// Many bugs can be blamed on one line, such as a block dim of 0 at the operator's one call of SetBlockDim. So an entry
/// covers nothing once its evidence no longer shows it.
std::vector<const BaselineEntry*> MatchBaseline(const Baseline& entries, const std::vector<Identity>& found,
                                                const BaselineEvidence& evidence = {});

}  // namespace tilecheck
