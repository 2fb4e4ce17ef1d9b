#include "tools/campaign/results.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/report/kernel_summary.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

std::string ErrorOf(const TargetState& target, const Progress& total) {
  if (!target.error.empty()) return target.error;
  if (total.executions == 0) return "the run ended before its turn; it goes first in the next, or give more --time";
  if (total.accepted != 0) return "";
  return fmt::format("it accepted none of {}; `tilecheck fuzz` shows why, and a case file gives it a start",
                     Counted(total.executions, "case"));
}

SearchFigures FiguresOf(const TargetState& target, const Progress& total) {
  SearchFigures figures{
      .profile = target.profile.name, .reach = target.reach, .history = target.history, .corpus = target.corpus.size()};
  figures.fuzzing.counts.executions = total.executions;
  figures.fuzzing.counts.accepted = total.accepted;
  figures.fuzzing.rejections = target.rejections;
  figures.fuzzing.seconds = total.seconds;
  figures.kernel = target.kernel;
  return figures;
}

void ListFindings(const TargetState& target, uint64_t run, OperatorResult& result) {
  std::vector<Identity> identities;
  for (const KeptFinding& kept : target.findings) {
    if (kept.fixed_run == 0 && !kept.dormant) identities.push_back(kept.tracked.identity);
  }
  const std::vector<const BaselineEntry*> entries = MatchBaseline(target.baseline, identities, target.evidence);
  auto entry = entries.begin();
  for (const KeptFinding& kept : target.findings) {
    if (kept.dormant) {
      result.LeaveUntested(
          {Untested::What::kKnownFinding, kept.tracked.finding.file, "its property or its kernel is not in this run"});
      continue;
    }
    TrackedFinding& tracked = result.findings.emplace_back(kept.tracked);
    tracked.standing = Standing::kFixed;
    if (kept.fixed_run != 0) continue;
    tracked.excused = *entry++ != nullptr;
    tracked.standing = kept.first_run < run || tracked.excused ? Standing::kKnown : Standing::kNew;
    tracked.replay = ReplayCommand(tracked.finding.file);
  }
  result.findings = MergeProfiles(result.findings);
}

}  // namespace

OperatorResult ResultOfTarget(const TargetState& target, uint64_t run) {
  const Progress total = target.Total(run);
  const std::string& chip = target.profile.name;
  OperatorResult result{.op = target.op,
                        .folder = target.spec.folder,
                        .title = chip.empty() ? target.op : fmt::format("{} on {}", target.op, chip),
                        .error = ErrorOf(target, total),
                        .searches = {FiguresOf(target, total)},
                        .lines = target.reach.sources,
                        .notes = target.reach.notes,
                        .not_tested = target.not_tested,
                        .kernel = target.kernel};
  if (!result.error.empty()) result.error_status = RunStatus::kIncomplete;
  const auto own = std::ranges::find_if(
      result.lines, [&](const SourceCoverage& source) { return source.file.starts_with(result.folder); });
  if (own != result.lines.end()) result.source = own->file;
  ListKernelGaps(target.spec, result);
  ListFindings(target, run, result);
  return result;
}

}  // namespace tilecheck
