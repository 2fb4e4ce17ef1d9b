#include "tools/app/examine_cases.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/checks/groups.h"
#include "harness/checks/state_leak.h"
#include "tools/app/kernel_runs.h"
#include "tools/app/other_builds.h"
#include "tools/report/countdown.h"

namespace tilecheck {
namespace {

// A process in production serves one chip, so only cases of one profile may meet.
std::vector<std::vector<size_t>> GroupByProfile(const std::vector<PlannedCase>& cases) {
  std::vector<std::vector<size_t>> groups;
  for (size_t i = 0; i < cases.size(); ++i) {
    auto group = std::ranges::find_if(groups, [&](const auto& indexes) {
      const auto& other = cases[indexes[0]].profile;
      return other == cases[i].profile || *other == *cases[i].profile;
    });
    (group != groups.end() ? *group : groups.emplace_back()).push_back(i);
  }
  return groups;
}

}  // namespace

std::vector<Outcome> ExamineCases(TestSubject& op, const std::vector<PlannedCase>& cases) {
  std::vector<Outcome> outcomes(cases.size());
  // Few cases are over at once, or wait for a build, which tells of itself.
  constexpr size_t kCasesPerUpdate = 100;
  const Countdown countdown(cases.size(), "cases of " + op.Type() + " judged");
  size_t judged = 0;
  for (const std::vector<size_t>& group : GroupByProfile(cases)) {
    std::vector<Case> bound;
    bound.reserve(group.size());
    for (const size_t i : group) bound.push_back(cases[i].bound);
    Worker& worker = *op.Open(*cases[group[0]].profile).worker;
    std::vector<Outcome> alone = worker.RunEach(bound);
    for (size_t i = 0; i < group.size(); ++i) {
      RequireComplete(cases[group[i]], alone[i]);
      outcomes[group[i]] = alone[i];
      ConsultOtherBuilds(op, *cases[group[i]].profile, bound[i], outcomes[group[i]]);
      ConsultKernel(op, *cases[group[i]].profile, bound[i], outcomes[group[i]]);
      if (++judged % kCasesPerUpdate == 0) op.ItsBackend().ShowHeadway(countdown.At(judged));
    }
    for (const Reproducer& leak : FindStateLeaks(worker, bound, std::move(alone))) {
      outcomes[group[static_cast<size_t>(std::ranges::find(bound, leak.cases.back()) - bound.begin())]]
          .findings.push_back(leak.finding);
    }
  }
  if (judged >= kCasesPerUpdate) op.ItsBackend().ShowHeadway("");
  std::vector<Finding*> findings;
  for (Outcome& outcome : outcomes) {
    for (Finding& finding : outcome.findings) findings.push_back(&finding);
  }
  AssignGroups(op.Type(), findings);
  return outcomes;
}

void ListChecksLeftOut(const Instance& instance, OperatorResult& result) {
  const CallFacts& calls = instance.signature.calls;
  for (size_t i = 0; i < calls.evidence.size(); ++i) {
    result.Note(fmt::format("called by the {} route: {}", ToString(calls.routes[i]), calls.evidence[i]));
  }
  if (instance.why_keys_unknown.empty()) return;
  const std::string reason = "tiling keys are not checked against the kernel: " + instance.why_keys_unknown;
  result.Note(reason);
  result.LeaveUntested({Untested::What::kCheck, ToString(FindingKind::kKeyNotInKernel), reason});
}

RunStatus StatusOf(const Outcome& outcome) {
  if (!outcome.unsupported.empty()) return RunStatus::kIncomplete;
  return std::ranges::any_of(outcome.findings, &Finding::Gates) ? RunStatus::kFailed : RunStatus::kClean;
}

bool IsRecordable(const Outcome& outcome) {
  return outcome.status <= Status::kRejected || StatusOf(outcome) == RunStatus::kClean;
}

Outcome RunOnce(TestSubject& op, const PlannedCase& planned) {
  Outcome outcome = RunPlanned(op, planned, Depth::kQuick);
  if (!outcome.unsupported.empty()) {
    throw HarnessError(fmt::format("{}: calls {}, which tilecheck does not implement",
                                   CaseContext(planned.file, planned.bound.name), outcome.unsupported));
  }
  return outcome;
}

}  // namespace tilecheck
