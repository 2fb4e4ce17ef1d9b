#include "tools/app/recheck.h"

#include <fmt/format.h>

#include <algorithm>

#include "fuzzers/search/properties/case_source.h"
#include "harness/checks/state_leak.h"
#include "harness/model/kernel_kinds.h"
#include "tools/app/chip_judge.h"
#include "tools/app/kernel_runs.h"
#include "tools/app/seeds.h"
#include "tools/app/tracking.h"

namespace tilecheck {
namespace {

std::string WhyCheckIsLeftOut(TestSubject& op, const PlatformProfile& chip, const Identity& identity) {
  const FindingKind kind = ParseFindingKind(identity.kind);
  if (IsKernelKind(kind)) {
    std::string reason = op.Files().WhyKernelIsLeftOut();
    if (reason.empty()) reason = op.Programs().KernelOf(op.Open(chip)).WhyNotCovered();
    return reason.empty() ? "" : "the kernel was not run: " + reason;
  }
  if (kind != FindingKind::kProperty) return "";
  const bool has_it =
      std::ranges::count(ListProperties(*op.Open(chip).worker), identity.subject, &PropertyInfo::name) != 0;
  return has_it ? "" : fmt::format("its property {} is not in this run", identity.subject);
}

// A kernel that did not run to its end has not shown that a fault is gone.
void NoteIncompleteKernelRun(const Identity& identity, Rechecked& rechecked) {
  const std::optional<KernelRun>& run = rechecked.last->kernel;
  const bool is_shown = std::ranges::any_of(rechecked.shown, [&](const TrackedFinding& now) {
    return now.identity.kind == identity.kind && now.identity.subject == identity.subject;
  });
  if (is_shown || !IsKernelKind(ParseFindingKind(identity.kind)) || !run || run->nothing_to_run ||
      run->status == KernelStatus::kRan) {
    return;
  }
  rechecked.why_not_tried =
      (run->Started() ? "the kernel ran only inexactly: " : "the kernel was not run: ") + run->reason;
  rechecked.is_left_out = run->status == KernelStatus::kSkipped;
}

}  // namespace

Rechecked Recheck(TestSubject& op, const PlatformProfile& chip, const Identity& identity,
                  const std::vector<Case>& cases) {
  if (std::string reason = WhyCheckIsLeftOut(op, chip, identity); !reason.empty())
    return {.why_not_tried = std::move(reason), .is_left_out = true};
  const CaseJudge judge = JudgeOn(op, chip);
  std::vector<Case> bound = ThoseThatBind(cases, judge.ItsObserver().Signature());
  if (bound.empty()) return {};
  // A fault may need the buffer that its case gives it.
  if (bound.size() == cases.size()) bound.back().tiling_capacity = cases.back().tiling_capacity;

  Rechecked rechecked;
  if (bound.size() > 1) {
    if (const std::optional<Finding> leak = CheckStateLeak(judge.ItsObserver().Host(), bound))
      rechecked.shown.push_back(TrackReproducer(op, chip, {judge.JudgeCalls({*leak, bound}), bound}));
  }
  const Outcome& outcome = rechecked.last.emplace(judge.Examine(bound.back()));
  if (!outcome.unsupported.empty())
    throw HarnessError(fmt::format("a saved case calls {}, which tilecheck does not implement", outcome.unsupported));
  rechecked.kernel.Count(outcome);
  for (const Finding& finding : outcome.findings)
    rechecked.shown.push_back(TrackReproducer(op, chip, {finding, {bound.back()}}));
  DrawKernelFindings(op, chip, rechecked.shown);
  NoteIncompleteKernelRun(identity, rechecked);
  return rechecked;
}

}  // namespace tilecheck
