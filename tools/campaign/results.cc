#include "tools/campaign/results.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/isolation/subprocess.h"
#include "harness/model/enum_names.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

using TargetStatus = TargetResult::Status;

std::string Title(const TargetState& target) {
  return target.profile.name.empty() ? target.op : fmt::format("{} on {}", target.op, target.profile.name);
}

std::string Figures(const TargetResult& result) {
  return fmt::format("{}, {} accepted, {}", Counted(result.total.executions, "case"), result.total.accepted,
                     ToString(result.state->reach));
}

std::string ErrorOf(const TargetState& target, const Progress& total) {
  if (!target.error.empty()) return target.error;
  if (total.executions == 0) return "the run ended before its turn; it goes first in the next, or give more --time";
  if (total.accepted != 0) return "";
  return fmt::format("it accepted none of {}; `tilecheck fuzz` shows why, and a case file gives it a start",
                     Counted(total.executions, "case"));
}

}  // namespace

std::string ToString(TargetStatus status) {
  constexpr std::string_view kNames[] = {"new findings", "known findings", "incomplete", "clean"};
  return NameOfEnum(status, kNames);
}

TargetResult JudgeTarget(const TargetState& target, const Baseline& baseline, uint64_t run) {
  TargetResult result{.state = &target, .total = target.Total(run)};
  result.error = ErrorOf(target, result.total);
  if (!result.error.empty()) result.status = TargetStatus::kIncomplete;
  std::vector<Identity> identities;
  identities.reserve(target.findings.size());
  for (const KeptFinding& kept : target.findings) identities.push_back(kept.tracked.identity);
  const std::vector<const BaselineEntry*> entries = MatchBaseline(baseline, identities);
  for (size_t i = 0; i < entries.size(); ++i) {
    const KeptFinding& kept = target.findings[i];
    TrackedFinding& tracked = result.findings.emplace_back(kept.tracked);
    const bool known = kept.first_run < run || entries[i] != nullptr;
    tracked.standing = kept.fixed_run != 0 ? Standing::kFixed : known ? Standing::kKnown : Standing::kNew;
    if (kept.fixed_run != 0) continue;
    tracked.replay = "tilecheck replay " + ShellQuote(ShortPath(tracked.finding.file));
    if (tracked.finding.Gates() && entries[i] == nullptr)
      result.status = std::min(result.status, known ? TargetStatus::kKnownFindings : TargetStatus::kNewFindings);
  }
  return result;
}

CampaignResults Summarise(std::vector<TargetResult> targets, uint64_t run, const std::filesystem::path& root) {
  std::ranges::sort(targets, {}, [](const TargetResult& one) { return std::pair(one.status, one.state->key); });
  RunSummary summary{.title = fmt::format("tilecheck campaign, run {}", run), .root = root};
  for (const TargetResult& result : targets) {
    const TargetState& target = *result.state;
    const auto own = std::ranges::find_if(target.reach.sources, [&](const SourceCoverage& source) {
      return source.file.starts_with(target.folder.string());
    });
    summary.operators.push_back({Title(target), own == target.reach.sources.end() ? "" : own->file,
                                 result.status == TargetStatus::kClean, Figures(result), result.error});
    summary.findings.insert(summary.findings.end(), result.findings.begin(), result.findings.end());
  }
  summary.findings = MergeProfiles(summary.findings);
  return {run, std::move(targets), std::move(summary)};
}

std::vector<JunitSuite> ToJunit(const CampaignResults& results) {
  using Verdict = JunitCase::Verdict;
  constexpr Verdict kVerdicts[] = {Verdict::kFailed, Verdict::kFailed, Verdict::kError, Verdict::kPassed};
  std::vector<JunitSuite> suites;
  suites.reserve(results.targets.size());
  for (const TargetResult& result : results.targets) {
    std::string details = result.error.empty() ? "" : result.error + "\n";
    for (const TrackedFinding& tracked : MergeProfiles(result.findings)) details += FormatTracked(tracked);
    suites.push_back({RelativeTo(result.state->folder, results.summary.root),
                      {{Title(*result.state), kVerdicts[static_cast<size_t>(result.status)], details + Figures(result),
                        result.total.seconds}}});
  }
  return suites;
}

std::string FormatCampaignText(const CampaignResults& results) {
  std::string text;
  std::vector<TrackedFinding> gating;
  for (const TrackedFinding& tracked : results.summary.findings) {
    if (!tracked.finding.Gates()) continue;
    gating.push_back(tracked);
    if (tracked.standing != Standing::kKnown) text += FormatTracked(tracked);
  }
  for (const OperatorSummary& op : results.summary.operators) {
    if (!op.error.empty()) text += fmt::format("ERROR {}: {}\n", op.name, op.error);
  }
  return text + fmt::format("run {}: {} of {} clean; gating findings: {}; {} more that do not gate\n", results.run,
                            std::ranges::count(results.targets, TargetStatus::kClean, &TargetResult::status),
                            Counted(results.targets.size(), "target"), FormatStandings(gating),
                            results.summary.findings.size() - gating.size());
}

}  // namespace tilecheck
