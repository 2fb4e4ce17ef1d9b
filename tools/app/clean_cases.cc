#include "tools/app/clean_cases.h"

#include <algorithm>

#include "harness/model/kernel_kinds.h"
#include "harness/verdict/judge.h"
#include "tools/app/chip_judge.h"
#include "tools/app/seeds.h"
#include "tools/app/tracking.h"

namespace tilecheck {
namespace {

constexpr size_t kMostCleanCases = 24;
// Each gate runs them all, so none may take more than a moment.
constexpr uint64_t kKernelBudgetOfACleanCase = 10'000'000;

Effort EffortFor(const Baseline& entries) {
  Effort effort{.other_builds = false,
                .hurried = true,
                .kernel = Effort::Kernel::kLeftOut,
                .kernel_budget = kKernelBudgetOfACleanCase};
  for (const BaselineEntry& entry : entries) {
    const FindingKind kind = ParseFindingKind(entry.identity.kind);
    if (IsKernelKind(kind)) effort.kernel = Effort::Kernel::kBuiltIfNew;
    effort.other_builds |= kind == FindingKind::kUninitialised;
    effort.hurried &= kind != FindingKind::kHang;
  }
  return effort;
}

bool IsKnownFault(const Finding& fault, const Baseline& entries) {
  if (!MayDoHarm(fault)) return false;
  const Identity identity = Identity::Of(entries.at(0).identity.op, fault);
  return std::ranges::any_of(entries, [&](const BaselineEntry& entry) { return entry.identity.IsRenamed(identity); });
}

}  // namespace

std::vector<TrackedFinding> KnownFaultsIn(TestSubject& op, const PlatformProfile& chip, const Baseline& entries,
                                          const Case& bound_case) {
  const CaseJudge judge = JudgeOn(op, chip);
  const Outcome outcome = judge.ItsObserver().Observe(bound_case, EffortFor(entries));
  std::vector<TrackedFinding> known;
  for (const Finding& fault : outcome.findings) {
    if (IsKnownFault(fault, entries))
      known.push_back(TrackReproducer(op, chip, {judge.JudgeOne(bound_case, outcome, fault).finding, {bound_case}}));
  }
  return known;
}

std::vector<Case> ChooseCleanCases(TestSubject& op, const PlatformProfile& chip, const Baseline& entries,
                                   const std::vector<Case>& earlier) {
  const CaseJudge judge = JudgeOn(op, chip);
  const Effort effort = EffortFor(entries);
  std::vector<Case> clean;
  const auto try_case = [&](const Case& candidate) {
    if (clean.size() == kMostCleanCases || std::ranges::count(clean, candidate) != 0) return;
    const Outcome outcome = judge.ItsObserver().Observe(candidate, effort);
    const bool ran_in_full = !outcome.kernel || outcome.kernel->status == KernelStatus::kRan;
    if (outcome.Accepted() && outcome.input_class == InputClass::kLegal && ran_in_full &&
        std::ranges::none_of(outcome.findings, [&](const Finding& fault) { return IsKnownFault(fault, entries); })) {
      clean.push_back(candidate);
    }
  };
  for (const Case& candidate : ThoseThatBind(earlier, judge.ItsObserver().Signature())) try_case(candidate);
  // Neighbours in a corpus are alike, so it is gone through in strides.
  const std::vector<Case> explored = AsGenerated(judge.Known().explored);
  const size_t stride = explored.size() / kMostCleanCases + 1;
  for (size_t first = 0; first < stride; ++first) {
    for (size_t i = first; i < explored.size(); i += stride) try_case(explored[i]);
  }
  return clean;
}

}  // namespace tilecheck
