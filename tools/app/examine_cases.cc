#include "tools/app/examine_cases.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/checks/groups.h"
#include "harness/checks/kernel_text/kernel_scan.h"
#include "harness/checks/state_leak.h"
#include "tools/app/chip_judge.h"
#include "tools/app/kernel_runs.h"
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

std::vector<std::vector<Finding>> LeaksAmong(TestSubject& op, const std::vector<PlannedCase>& cases,
                                             const std::vector<Outcome>& alone) {
  std::vector<std::vector<Finding>> leaks(cases.size());
  for (const std::vector<size_t>& group : GroupByProfile(cases)) {
    std::vector<Case> bound;
    std::vector<Outcome> outcomes;
    for (const size_t i : group) {
      bound.push_back(cases[i].bound);
      if (!alone.empty()) outcomes.push_back(alone[i]);
    }
    const CaseJudge judge = JudgeOn(op, *cases[group[0]].profile);
    for (const Reproducer& leak : FindStateLeaks(judge.ItsObserver().Host(), bound, std::move(outcomes))) {
      const auto changed = static_cast<size_t>(std::ranges::find(bound, leak.cases.back()) - bound.begin());
      leaks[group[changed]].push_back(judge.JudgeCalls(leak));
    }
  }
  return leaks;
}

std::vector<Outcome> ExamineCases(TestSubject& op, const std::vector<PlannedCase>& cases) {
  std::vector<Outcome> outcomes(cases.size());
  // Few cases are over at once, or wait for a build, which tells of itself.
  constexpr size_t kCasesPerUpdate = 100;
  const Countdown countdown(cases.size(), "cases of " + op.Type() + " judged");
  size_t judged = 0;
  for (const std::vector<size_t>& group : GroupByProfile(cases)) {
    const CaseJudge judge = JudgeOn(op, *cases[group[0]].profile);
    for (const size_t i : group) {
      outcomes[i] = judge.Examine(cases[i].bound);
      RequireComplete(cases[i], outcomes[i]);
      if (++judged % kCasesPerUpdate == 0) op.ItsBackend().ShowHeadway(countdown.At(judged));
    }
  }
  if (judged >= kCasesPerUpdate) op.ItsBackend().ShowHeadway("");
  std::vector<std::vector<Finding>> leaks = LeaksAmong(op, cases, outcomes);
  for (size_t i = 0; i < cases.size(); ++i) std::ranges::move(leaks[i], std::back_inserter(outcomes[i].findings));
  std::vector<Finding*> findings;
  for (Outcome& outcome : outcomes) {
    for (Finding& finding : outcome.findings) findings.push_back(&finding);
  }
  AssignGroups(op.Type(), findings);
  return outcomes;
}

void ListChecksLeftOut(const Instance& instance, OperatorResult& result) {
  NoteKernelScope(instance, result);
  const CallFacts& calls = instance.signature.calls;
  for (size_t i = 0; i < calls.evidence.size(); ++i) {
    result.Note(fmt::format("called by the {} route: {}", ToString(calls.routes[i]), calls.evidence[i]));
  }
  // A direct launch names its kernel, and a kernel that tests no key serves all. So there is no key that they could
  // lack.
  if (instance.why_keys_unknown.empty() || instance.why_keys_unknown == kKernelTestsNoKey ||
      instance.built.direct_kernels)
    return;
  const std::string reason = "tiling keys are not checked against the kernel: " + instance.why_keys_unknown;
  result.Note(reason);
  result.LeaveUntested({Untested::What::kCheck, ToString(FindingKind::kKeyNotInKernel), reason});
}

GateTest TestOfCase(const PlannedCase& planned, const Outcome& outcome) {
  return {.name = planned.bound.name,
          .profile = planned.profile->name,
          .status = outcome.status,
          .unsupported = outcome.unsupported};
}

void ListKernelRun(TestSubject& op, const PlannedCase& planned, const Outcome& outcome, OperatorResult& result) {
  CountKernelRun(op.Open(*planned.profile), planned.bound, outcome, result);
  if (!outcome.kernel || !outcome.Accepted() || outcome.input_class != InputClass::kOutOfContract) return;
  result.LeaveUntested({Untested::What::kCheck, "kernel under " + planned.bound.name,
                        "tiling accepted the case, but it is out of contract: " + outcome.contract_breach});
}

OperatorResult ResultOfCases(TestSubject& op, const std::vector<PlannedCase>& cases,
                             const std::vector<Outcome>& outcomes) {
  OperatorResult result{.op = op.Type(), .folder = op.Folder().path, .title = op.Type()};
  for (size_t i = 0; i < cases.size(); ++i) {
    if (i == 0 || cases[i].profile != cases[i - 1].profile) ListChecksLeftOut(op.Open(*cases[i].profile), result);
    result.tests.push_back(TestOfCase(cases[i], outcomes[i]));
    result.tests.back().findings = outcomes[i].findings;
    ListKernelRun(op, cases[i], outcomes[i], result);
  }
  ListKernelGaps(op, result);
  return result;
}

bool IsRecordable(const Outcome& outcome) {
  return outcome.status <= Status::kRejected ||
         (outcome.unsupported.empty() && std::ranges::none_of(outcome.findings, &Finding::Gates));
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
