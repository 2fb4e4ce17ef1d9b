// What a gate or a campaign found over many operators, and its SARIF and Markdown forms.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tools/report/tracked_finding.h"

namespace tilecheck {

/// A failure that is no finding, such as a plan that differs from its golden.
struct Mismatch {
  std::string file{};
  std::string message{};

  TILECHECK_FIELDS(file, message)
};

struct OperatorSummary {
  std::string name{};
  std::string source{};  ///< The file to point at for a finding that has no line of its own.
  bool passed = false;
  std::string detail{};  ///< What was run, in a few words.
  std::string error{};   ///< Why it could not be checked.
  std::vector<Mismatch> mismatches{};

  TILECHECK_FIELDS(name, source, passed, detail, error, mismatches)
};

struct RunSummary {
  std::string title{};
  std::filesystem::path root{};  ///< Source paths are shown relative to it.
  std::vector<OperatorSummary> operators{};
  std::vector<TrackedFinding> findings{};  ///< As MergeProfiles gives them.
};

/// The nearest git work tree at or above `path`, or else the working directory.
std::filesystem::path ReportRoot(const std::filesystem::path& path);

/// `path` relative to `root` if it lies under it.
std::string RelativeTo(const std::filesystem::path& path, const std::filesystem::path& root);

/// SARIF 2.1.0, which code-scanning services show beside the source.
std::string FormatSarif(const RunSummary& summary);

/// A page for a CI job's summary or a review comment. Long lists are cut short and say so.
std::string FormatMarkdown(const RunSummary& summary);

}  // namespace tilecheck
