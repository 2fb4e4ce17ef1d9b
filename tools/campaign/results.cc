#include "tools/campaign/results.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/report/kernel_state.h"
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

// The stored reach is that of the last run that fuzzed the target. If that was not this run, the sources may have
// changed since, so only the history, which names its runs, is reported.
SearchFigures FiguresOf(const TargetState& target, const Progress& total) {
  SearchFigures figures{.profile = target.profile.name, .history = target.history, .corpus = target.corpus.size()};
  if (total.executions == 0) return figures;
  figures.reach = target.reach;
  // A resumed run may fail to build the sources whose lines it had counted before.
  if (!target.error.empty()) figures.reach.sources.clear();
  figures.fuzzing.counts.executions = total.executions;
  figures.fuzzing.counts.accepted = total.accepted;
  figures.fuzzing.rejections = target.rejections;
  figures.fuzzing.seconds = total.seconds;
  figures.kernel = target.kernel;
  return figures;
}

KernelScope KernelScopeOf(const SearchFigures& search) {
  const Reach& reach = search.reach;
  KernelScope scope{.key_count = reach.declared_keys,
                    .dtypes = {reach.missed_columns.begin(), reach.missed_columns.end()},
                    .by_chip = {{search.profile, search.kernel}}};
  scope.keys.insert(reach.missed_keys.begin(), reach.missed_keys.end());
  if (!scope.keys.empty()) scope.keys.insert(reach.tiling_keys.begin(), reach.tiling_keys.end());
  return scope;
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
    tracked.untried = target.Total(run).executions == 0;
    tracked.replay = ReplayCommand(tracked.finding.file);
  }
  result.findings = MergeProfiles(result.findings);
}

}  // namespace

OperatorResult ResultOfTarget(const TargetState& target, uint64_t run) {
  const Progress total = target.Total(run);
  const std::string& chip = target.profile.name;
  const SearchFigures search = FiguresOf(target, total);
  OperatorResult result{.op = target.op,
                        .folder = target.spec.folder,
                        .title = chip.empty() ? target.op : fmt::format("{} on {}", target.op, chip),
                        .error = ErrorOf(target, total),
                        .searches = {search},
                        .lines = search.reach.sources,
                        .notes = search.reach.notes,
                        .not_tested = target.not_tested,
                        .kernel = search.kernel,
                        .kernel_scope = KernelScopeOf(search)};
  if (!result.error.empty()) result.error_status = RunStatus::kIncomplete;
  const auto own = std::ranges::find_if(
      target.reach.sources, [&](const SourceCoverage& source) { return source.file.starts_with(result.folder); });
  if (own != target.reach.sources.end()) result.source = own->file;
  ListKernelGaps(target.spec, result);
  ListFindings(target, run, result);
  return result;
}

}  // namespace tilecheck
