#include "tools/cli/campaign_fuzzer.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/cli/track_findings.h"

namespace tilecheck {
namespace {

constexpr size_t kMostPlans = 300;

uint64_t InputBytes(const Case& test_case) {
  uint64_t bytes = 0;
  ForEachTensor(test_case.inputs,
                [&](const Tensor& tensor) { bytes += static_cast<uint64_t>(ByteSize(tensor).value_or(0)); });
  return bytes;
}

// The first plan of each key, and an even sample of the rest.
std::vector<PlanPoint> PlansOf(Worker& worker, const std::vector<Case>& corpus) {
  std::vector<PlanPoint> plans;
  std::set<uint64_t> keys;
  for (size_t next = 0; next < corpus.size();) {
    const auto outcomes =
        worker.RunInOrder({corpus.begin() + static_cast<ptrdiff_t>(next), corpus.end()}, Depth::kQuick);
    for (size_t i = 0; i < outcomes.size(); ++i) {
      const Outcome& outcome = outcomes[i];
      if (!outcome.Accepted() || outcome.input_class == InputClass::kOutOfContract) continue;
      if (keys.insert(outcome.plan.tiling_key).second || (next + i) % (corpus.size() / kMostPlans + 1) == 0)
        plans.push_back({InputBytes(corpus[next + i]), outcome.plan.tiling_key, outcome.plan.block_dim});
    }
    next += std::max<size_t>(outcomes.size(), 1);
  }
  return plans;
}

void MeasureLines(OperatorSession& session, const PlatformProfile& profile, SliceResult& result) {
  LineCoverage coverage;
  try {
    AddLineCoverage(session, profile, result.corpus, coverage);
  } catch (const HarnessError& error) {
    result.reach.notes.push_back(fmt::format("no line coverage: {}", error.what()));
  }
  // Shared sources count only for an operator whose tiling is all in them.
  const bool own_only = CountLines(coverage, session.Folder().path).total != 0;
  for (const auto& [file, lines] : coverage) {
    if (own_only && !file.string().starts_with(session.Folder().path.string() + "/")) continue;
    SourceCoverage source{file, lines.hit.size()};
    std::ranges::set_difference(lines.lines, lines.hit, std::back_inserter(source.uncovered));
    result.reach.sources.push_back(std::move(source));
  }
}

void RecheckFindings(OperatorSession& session, const TargetState& target, bool all, SliceResult& result) {
  for (const KeptFinding& kept : target.findings) {
    // No single case shows this kind; every slice judges it anew.
    const bool statistical = kept.tracked.finding.kind == FindingKind::kDtypeNeverAccepted;
    if (kept.fixed_run != 0 || (!all && !statistical)) continue;
    result.rechecked.insert(kept.tracked.identity.Id());
    if (!statistical)
      std::ranges::move(Recheck(session, target.profile, kept.cases), std::back_inserter(result.findings));
  }
}

// On a busy machine a short slice can be over before it has begun. A run's first is then repeated, by count.
ChipRun FuzzFor(OperatorSession& session, const PlatformProfile& profile, const std::vector<Case>& seeds,
                const SliceRequest& request) {
  constexpr uint64_t kFewestRuns = 3000;
  constexpr std::chrono::seconds kAmpleTime{5};
  const auto time = std::chrono::ceil<std::chrono::milliseconds>(request.time);
  ChipRun run = FuzzChip(session, profile, {.seed = request.seed, .time = time, .seeds = seeds});
  if (!request.recheck || time >= kAmpleTime || run.report.counts.executions >= kFewestRuns) return run;
  return FuzzChip(session, profile, {.seed = request.seed, .time = kAmpleTime, .runs = kFewestRuns, .seeds = seeds});
}

SliceResult FuzzSlice(const TargetState& target, const SliceRequest& request, const CommonOptions& options,
                      Lines lines) {
  OperatorSession session(target.folder, options);
  const std::vector<Case> seeds = SeedsOf(session, target.profile, target.corpus);
  const ChipRun run = FuzzFor(session, target.profile, seeds, request);
  const FuzzCounts& counts = run.report.counts;
  SliceResult result{
      .progress = {.seconds = run.report.seconds, .executions = counts.executions, .accepted = counts.accepted},
      .reach = {counts.edges, run.report.harvest.tiling_keys, run.declared_keys.value_or(0)},
      .corpus = run.Corpus()};
  // Only a slice that got through the whole corpus knows what can be pruned.
  if (counts.executions < seeds.size())
    result.corpus.insert(result.corpus.end(), seeds.begin() + static_cast<ptrdiff_t>(counts.executions), seeds.end());
  RecheckFindings(session, target, request.recheck, result);
  for (const Reproducer& reproducer : run.reproducers)
    result.findings.push_back(Keep(session, target.profile, reproducer));
  const Instance& instance = session.Open(target.profile);
  result.reach.notes = instance.built.notes;
  if (!instance.why_keys_unknown.empty())
    result.reach.notes.push_back("tiling keys are not checked against the kernel: " + instance.why_keys_unknown);
  result.reach.plans = PlansOf(*instance.worker, result.corpus);
  for (const PlanPoint& plan : result.reach.plans) result.reach.tiling_keys.insert(plan.tiling_key);
  if (lines == Lines::kCounted) MeasureLines(session, target.profile, result);
  return result;
}

void BuildTarget(const TargetState& target, const CommonOptions& options, Lines lines) {
  OperatorSession session(target.folder, options);
  session.Open(target.profile);
  SliceResult unused;
  if (lines == Lines::kCounted) MeasureLines(session, target.profile, unused);
}

}  // namespace

Fuzzer CampaignFuzzer(const CommonOptions& options, Lines lines) {
  return {[=](const TargetState& target) { BuildTarget(target, options, lines); },
          [=](const TargetState& target, const SliceRequest& request) {
            return FuzzSlice(target, request, options, lines);
          }};
}

}  // namespace tilecheck
