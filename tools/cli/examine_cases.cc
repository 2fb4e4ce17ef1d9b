#include "tools/cli/examine_cases.h"

#include <algorithm>
#include <set>

#include "harness/checks/state_leak.h"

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

std::vector<Outcome> ExamineCases(OperatorSession& session, const std::vector<PlannedCase>& cases) {
  std::vector<Outcome> outcomes(cases.size());
  for (const std::vector<size_t>& group : GroupByProfile(cases)) {
    std::vector<Case> bound;
    bound.reserve(group.size());
    for (const size_t i : group) bound.push_back(cases[i].bound);
    Worker& worker = *session.Open(*cases[group[0]].profile).worker;
    std::vector<Outcome> alone = worker.RunEach(bound);
    for (size_t i = 0; i < group.size(); ++i) {
      RequireComplete(cases[group[i]], alone[i]);
      outcomes[group[i]] = alone[i];
    }
    for (const Reproducer& leak : FindStateLeaks(worker, bound, std::move(alone))) {
      outcomes[group[static_cast<size_t>(std::ranges::find(bound, leak.cases.back()) - bound.begin())]]
          .findings.push_back(leak.finding);
    }
  }
  return outcomes;
}

std::vector<std::string> UncheckedNotes(OperatorSession& session, const std::vector<PlannedCase>& cases) {
  std::set<std::string> notes;
  for (const std::vector<size_t>& group : GroupByProfile(cases)) {
    const std::string& why = session.Open(*cases[group[0]].profile).why_keys_unknown;
    if (!why.empty()) notes.insert("tiling keys are not checked against the kernel: " + why);
  }
  return {notes.begin(), notes.end()};
}

ExitStatus StatusOf(const Outcome& outcome) {
  if (!outcome.unsupported.empty()) return ExitStatus::kIncomplete;
  return std::ranges::any_of(outcome.findings, &Finding::Gates) ? ExitStatus::kFailed : ExitStatus::kClean;
}

bool IsRecordable(const Outcome& outcome) {
  return outcome.status <= Status::kRejected || StatusOf(outcome) == ExitStatus::kClean;
}

ExitStatus Worse(ExitStatus a, ExitStatus b) {
  return a == ExitStatus::kBadInput || b == ExitStatus::kBadInput ? ExitStatus::kBadInput : std::max(a, b);
}

}  // namespace tilecheck
