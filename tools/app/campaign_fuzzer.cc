#include "tools/app/campaign_fuzzer.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/model/kernel_kinds.h"
#include "tools/app/corpus_reach.h"
#include "tools/app/known_findings.h"
#include "tools/app/recheck.h"
#include "tools/app/search.h"
#include "tools/app/seeds.h"
#include "tools/app/tracking.h"

namespace tilecheck {
namespace {

std::vector<SourceCoverage> MeasureLines(TestSubject& op, const PlatformProfile& chip, const std::vector<Case>& corpus,
                                         OperatorResult& gaps) {
  LineCoverage coverage;
  try {
    AddLineCoverage(op, chip, corpus, coverage);
  } catch (const HarnessError& error) {
    gaps.LeaveUntested({Untested::What::kCheck, "line coverage on " + chip.name, error.what()});
  }
  // Shared sources count only for an operator whose tiling is all in them.
  const std::filesystem::path& folder = op.Folder().path;
  if (CountLines(coverage, folder).total != 0)
    std::erase_if(coverage, [&](const auto& file) { return !file.first.string().starts_with((folder / "").string()); });
  return ToSourceCoverage(coverage);
}

void AddFindings(std::vector<TrackedFinding> findings, SliceResult& slice) {
  for (TrackedFinding& tracked : findings) slice.findings.push_back({std::move(tracked)});
}

// A finding whose kernel is broken tonight stays open as it is. One whose check the user left out lies dormant.
void RecheckFinding(TestSubject& op, const TargetState& target, const TrackedFinding& earlier, SliceResult& slice) {
  Rechecked rechecked = Recheck(op, target.profile, earlier.identity, earlier.cases);
  slice.kernel.Add(rechecked.kernel);
  if (rechecked.why_not_tried.empty()) {
    slice.rechecked.insert(earlier.identity.Id());
  } else if (rechecked.is_left_out) {
    slice.dormant->insert(earlier.identity.Id());
  }
  for (TrackedFinding& tracked : rechecked.shown) {
    // The campaign knows a finding again by its cases as they were stored.
    if (tracked.cases.size() == earlier.cases.size()) tracked.cases = earlier.cases;
    // Only a search can tell which of a kernel's faults go together.
    if (tracked.finding.cause.empty() && tracked.identity.Id() == earlier.identity.Id() &&
        IsKernelKind(tracked.finding.kind))
      tracked.finding.cause = earlier.finding.cause;
  }
  AddFindings(std::move(rechecked.shown), slice);
}

void RecheckFindings(TestSubject& op, const TargetState& target, bool all, SliceResult& slice) {
  if (all) slice.dormant.emplace();
  for (const KeptFinding& kept : target.findings) {
    if (kept.fixed_run != 0) continue;
    if (kept.tracked.finding.kind == FindingKind::kDtypeNeverAccepted) {
      slice.rechecked.insert(
          kept.tracked.identity.Id());  // No single case shows this kind; every slice judges it anew.
    } else if (all) {
      RecheckFinding(op, target, kept.tracked, slice);
    }
  }
  if (!all) return;
  std::vector<Case> own_cases;
  for (const CaseFile& file : ReadSeedFiles(op)) std::ranges::copy(file.cases, std::back_inserter(own_cases));
  KnownFindings known(target.baseline, "");
  AddFindings(known.RecheckOn(op, target.profile, slice.kernel, own_cases), slice);
  slice.evidence = known.Evidence();
}

// On a busy machine a short slice can be over before it has begun. A run's first is then repeated, by count.
ChipSearch SearchForSlice(TestSubject& op, const TargetState& target, const SliceRequest& request,
                          OperatorResult& gaps) {
  constexpr uint64_t kFewestRuns = 3000;
  constexpr std::chrono::seconds kAmpleTime{5};
  const OperatorResult before = gaps;
  // A target keeps its findings for its own chip.
  SearchRequest asked{.seed = request.seed, .budget = {request.time}, .stored = target.corpus, .sibling_chips = false};
  for (const KeptFinding& kept : target.findings) {
    if (kept.fixed_run == 0) asked.known.insert(kept.tracked.finding.Signature());
  }
  ChipSearch search = SearchChip(op, target.profile, asked, gaps);
  if (!request.recheck || request.time >= kAmpleTime || search.figures.fuzzing.counts.executions >= kFewestRuns)
    return search;
  gaps = before;
  asked.budget = {kAmpleTime, kFewestRuns};
  return SearchChip(op, target.profile, asked, gaps);
}

SliceResult FuzzSlice(const TargetState& target, const SliceRequest& request, Lines lines, Backend& backend) {
  TestSubject op(target.spec, backend);
  OperatorResult gaps{.op = target.op};
  ChipSearch search = SearchForSlice(op, target, request, gaps);
  const FuzzReport& fuzzing = search.figures.fuzzing;
  SliceResult slice{.progress = {.seconds = fuzzing.seconds,
                                 .executions = fuzzing.counts.executions,
                                 .accepted = fuzzing.counts.accepted},
                    .reach = search.figures.reach,
                    .corpus = std::move(search.corpus),
                    .rejections = fuzzing.rejections,
                    .kernel = search.figures.kernel};
  // Only a slice that got through the whole corpus knows what can be pruned.
  std::ranges::move(search.stored_but_not_run, std::back_inserter(slice.corpus));
  RecheckFindings(op, target, request.recheck, slice);
  AddFindings(std::move(search.findings), slice);
  const Instance& instance = op.Open(target.profile);
  slice.reach.plans = PlansOf(*instance.worker, slice.corpus);
  for (const PlanPoint& plan : slice.reach.plans) slice.reach.tiling_keys.insert(plan.tiling_key);
  std::erase_if(slice.reach.missed_keys, [&](uint64_t key) { return slice.reach.tiling_keys.contains(key); });
  if (lines == Lines::kCounted) slice.reach.sources = MeasureLines(op, target.profile, slice.corpus, gaps);
  for (const std::string& note : instance.built.notes) gaps.Note(note);
  slice.reach.notes = std::move(gaps.notes);
  slice.not_tested = std::move(gaps.not_tested);
  return slice;
}

std::string BuildTarget(const TargetState& target, Lines lines, Backend& backend) {
  TestSubject op(target.spec, backend);
  ReadSeedFiles(op);
  try {
    op.Open(target.profile);
  } catch (const NoTilingFunction& error) {
    return error.what();
  }
  OperatorResult reported_by_slices;
  if (lines == Lines::kCounted) MeasureLines(op, target.profile, {}, reported_by_slices);
  return "";
}

}  // namespace

Fuzzer CampaignFuzzer(Lines lines, Backend& backend) {
  return {[lines, &backend](const TargetState& target) { return BuildTarget(target, lines, backend); },
          [lines, &backend](const TargetState& target, const SliceRequest& request) {
            return FuzzSlice(target, request, lines, backend);
          }};
}

}  // namespace tilecheck
