// The committed list of a repository's known findings. docs/ci.md has the format.
#pragma once

#include <filesystem>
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
  std::vector<Case> cases{};  ///< What reproduces it; none if one of the operator's own cases does.
  std::string comment{};      ///< The user's.

  TILECHECK_FIELDS(folder, identity, profile, message, cases, comment)
};

using Baseline = std::vector<BaselineEntry>;

/// Names an operator's folder in the same way in every checkout of the repository at `root`.
std::string BaselineFolder(const std::filesystem::path& folder, const std::filesystem::path& root);

/// Throws InputError that names the file and the field.
Baseline ReadBaseline(const std::filesystem::path& path);

/// In a fixed order and without line numbers, so that it changes only when the findings do.
std::string FormatBaseline(Baseline baseline);

Baseline EntriesFor(const Baseline& baseline, const std::string& folder, const std::string& op);

/// For each of one operator's findings, the entry that covers it, or null. An entry whose finding is gone under its own
/// identity covers one renamed finding, so a copy of a known faulty line is new.
std::vector<const BaselineEntry*> MatchBaseline(const Baseline& entries, const std::vector<Identity>& found);

}  // namespace tilecheck
