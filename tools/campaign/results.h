// A run's results: each target judged, and the reports made of them.
#pragma once

#include <string>
#include <vector>

#include "tools/baseline/baseline.h"
#include "tools/campaign/target_state.h"
#include "tools/report/junit.h"
#include "tools/report/run_summary.h"

namespace tilecheck {

struct TargetResult {
  /// The order is that of the report.
  enum class Status : uint8_t { kNewFindings, kKnownFindings, kIncomplete, kClean };

  const TargetState* state = nullptr;
  Progress total{};  ///< Of this run.
  std::vector<TrackedFinding> findings{};
  std::string error{};  ///< Why the run says too little about it.
  Status status = Status::kClean;
};

std::string ToString(TargetResult::Status status);

struct CampaignResults {
  uint64_t run = 0;
  std::vector<TargetResult> targets{};
  RunSummary summary{};
};

/// A target is clean if it was fuzzed, accepted a case, and has no gating finding outside `baseline`, which holds its
/// own entries. The result points into `target`.
TargetResult JudgeTarget(const TargetState& target, const Baseline& baseline, uint64_t run);

CampaignResults Summarise(std::vector<TargetResult> targets, uint64_t run, const std::filesystem::path& root);

std::vector<JunitSuite> ToJunit(const CampaignResults& results);

/// New and fixed findings, what was not fuzzed, and the totals.
std::string FormatCampaignText(const CampaignResults& results);
std::string FormatCampaignJson(const CampaignResults& results);
/// One page that loads nothing else.
std::string FormatCampaignHtml(const CampaignResults& results);

}  // namespace tilecheck
