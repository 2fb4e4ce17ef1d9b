#include "fuzzers/triage/shared_causes.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <numeric>

#include "fuzzers/triage/fault_trial.h"
#include "harness/model/kernel_kinds.h"
#include "harness/verdict/judge.h"

namespace tilecheck {
namespace {

// Tiles of the wrong size overrun or misalign several buffers of one kernel class, each on a path of its own.
bool IsOneKindOfBufferFault(const Finding& one, const Finding& other) {
  const auto file = [](const Finding& finding) { return finding.location.substr(0, finding.location.rfind(':')); };
  const auto is_in_ub = [](const Finding& it) { return it.circumstances.Has(Circumstance::kInUnifiedBuffer); };
  return one.kind == other.kind && file(one) == file(other) && is_in_ub(one) && is_in_ub(other);
}

}  // namespace

// One wrong number in a plan makes the kernel read too far, write too far and leave a gap, each at a line of its own.
// A shrunk case has little in it but what its own fault needs, so the other faults that it shows are taken to have the
// same cause. Buffers that do not fit can do so under every plan, so those join only faults that always come with them.
void NameSharedCauses(const TriageSubject& subject, std::vector<ConfirmedFault>& confirmed) {
  // A fault that needs an extreme or malformed input already has that as its cause.
  std::vector<ConfirmedFault*> faults;
  for (ConfirmedFault& fault : confirmed) {
    const Finding& found = fault.reproducer.finding;
    if (IsKernelKind(found.kind) && MayDoHarm(found) && found.cause.empty()) faults.push_back(&fault);
  }
  const size_t count = faults.size();
  const auto finding = [&](size_t i) -> Finding& { return faults[i]->reproducer.finding; };
  std::vector<Outcome> outcomes(count);
  for (size_t i = 0; i < count; ++i) {
    const auto& [reproducer, chip] = *faults[i];
    try {
      outcomes[i] = subject.judge_on(chip).ItsObserver().Observe(reproducer.cases[0], EffortToShow(finding(i)));
    } catch (const OutOfTime&) {
      continue;  // It can still join the faults of its own kind.
    }
  }
  const auto shows = [&](size_t i, size_t other) { return FindFault(outcomes[i], finding(other)).has_value(); };
  std::vector<size_t> first_of_cause(count);
  std::iota(first_of_cause.begin(), first_of_cause.end(), 0);
  for (size_t i = 0; i < count; ++i) {
    for (size_t other = 0; other < count; ++other) {
      const bool follows = shows(i, other) && (finding(other).kind != FindingKind::kKernelCapacity || shows(other, i));
      if (!follows && !IsOneKindOfBufferFault(finding(i), finding(other))) continue;
      const auto [kept, replaced] = std::minmax({first_of_cause[i], first_of_cause[other]});
      std::ranges::replace(first_of_cause, replaced, kept);
    }
  }
  for (size_t i = 0; i < count; ++i) {
    if (std::ranges::count(first_of_cause, first_of_cause[i]) == 1) continue;
    const Finding& first = finding(first_of_cause[i]);
    finding(i).cause = fmt::format("the plan behind {} at {}", ToString(first.kind),
                                   std::filesystem::path(first.location).filename().string());
  }
}

}  // namespace tilecheck
