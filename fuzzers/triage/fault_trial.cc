#include "fuzzers/triage/fault_trial.h"

#include <algorithm>

#include "harness/contract/relations/likelihood.h"
#include "harness/isolation/interrupt.h"
#include "harness/model/error.h"
#include "harness/model/kernel_kinds.h"
#include "harness/verdict/judge.h"

namespace tilecheck {

std::optional<Finding> FindFault(const Outcome& outcome, const Finding& fault) {
  const auto found = std::ranges::find(outcome.findings, fault.Signature(), &Finding::Signature);
  return found == outcome.findings.end() ? std::nullopt : std::optional(*found);
}

Effort EffortToShow(const Finding& fault) {
  using enum FindingKind;
  Effort effort = QuickLook();
  const bool takes_more_calls = fault.kind == kUnwritten || fault.kind == kNondeterminism ||
                                fault.kind == kScalarRejected || fault.kind == kUninitialised ||
                                (fault.kind == kMemory && fault.severity == Severity::kWarning);
  if (takes_more_calls) effort.depth = Depth::kThorough;
  effort.other_builds = fault.kind == kUninitialised;
  effort.hurried = true;
  if (IsKernelKind(fault.kind)) effort.kernel = Effort::Kernel::kIfBuilt;
  return effort;
}

FaultTrial::FaultTrial(Observer& observer, const BoundContract& contract, Case bound_case, Outcome outcome,
                       Finding fault)
    : observer_(observer),
      contract_(contract),
      case_(std::move(bound_case)),
      outcome_(std::move(outcome)),
      fault_(std::move(fault)),
      effort_(EffortToShow(fault_)) {
  if (const ContractMatch match = contract.Counts() ? contract.Match(case_) : ContractMatch{}; match.IsInside()) {
    settled_ = contract.PartsSettled(case_, *match.form);
  }
  effort_.fresh_process = true;
  // Dozens of experiments on a small case, and a few on a large one.
  constexpr uint64_t kLeastKernelWork = 20'000'000;
  most_kernel_work_ = kLeastKernelWork + 3 * (outcome_.kernel ? outcome_.kernel->events : 0);
  if (!IsKernelKind(fault_.kind) || !outcome_.kernel) return;
  // Another key runs other code, which says nothing about this fault and would have to be built first.
  constexpr uint64_t kLeastTrialBudget = 2'000'000;
  effort_.kernel = Effort::Kernel::kBuiltIfNew;
  effort_.only_pair = outcome_.kernel->pair;
  effort_.kernel_budget = std::min(kFullKernelBudget, kLeastTrialBudget + 2 * outcome_.kernel->events);
}

bool FaultTrial::Says(const std::vector<bool>& by_port, const Term& port) const {
  const size_t index = port.index + (port.owner == Term::Owner::kOutput ? case_.inputs.size() : 0);
  return index < by_port.size() && by_port[index];
}

bool FaultTrial::IsSettled(const Term& term) const {
  return Says(term.owner == Term::Owner::kAttribute ? settled_.attributes : settled_.shapes, term);
}

contracts::Extent FaultTrial::ExtentOfFaultsTensor() const { return ExtentOfTensor(contract_, case_, fault_); }

Outcome FaultTrial::Observe(const Case& changed) const {
  constexpr uint64_t kWorkOfAMoment = 2'000'000;
  if (kernel_work_ > kWorkOfAMoment && Interrupted()) throw HarnessError("the experiments were interrupted");
  if (kernel_work_ > most_kernel_work_) {
    ran_out_of_work_ = true;
    return Tile(changed);
  }
  Outcome outcome = observer_.Observe(changed, effort_);
  if (outcome.kernel) kernel_work_ += outcome.kernel->events;
  return outcome;
}

Outcome FaultTrial::Tile(const Case& changed) const {
  Effort host_only = QuickLook();
  host_only.fresh_process = true;
  host_only.hurried = true;
  return observer_.Observe(changed, host_only);
}

bool FaultTrial::AdoptIfFaultStays(const std::vector<Case>& repairs) {
  for (const Case& repaired : repairs) {
    if (repaired == case_ || IsRuledOut(repaired)) continue;
    Outcome outcome = Observe(repaired);
    const std::optional<Finding> again = FindFault(outcome, fault_);
    // Arithmetic that goes wrong on the way to a refusal is no longer the same harm.
    if (!again || outcome.input_class > InputClass::kLarge || outcome.status == Status::kRejected) continue;
    case_ = repaired;
    outcome_ = std::move(outcome);
    return true;
  }
  return false;
}

bool FaultTrial::FaultVanishes(const Case& changed) {
  if (changed == case_) return false;
  const Outcome outcome = Observe(changed);
  if (!outcome.Accepted() || outcome.input_class > InputClass::kLarge || FindFault(outcome, fault_)) return false;
  return !IsKernelKind(fault_.kind) || (outcome.kernel && outcome.kernel->status == KernelStatus::kRan);
}

std::optional<bool> FaultTrial::IsHarmed(const Case& changed) const {
  const Outcome outcome = Observe(changed);
  if (outcome.status == Status::kRejected || outcome.input_class > InputClass::kLarge) return std::nullopt;
  if (std::ranges::any_of(outcome.findings, MayDoHarm)) return true;
  const bool ran = !IsKernelKind(fault_.kind) || (outcome.kernel && outcome.kernel->status == KernelStatus::kRan);
  return ran ? std::optional(false) : std::nullopt;
}

bool FaultTrial::IsRefused(const Case& changed) const { return Tile(changed).status == Status::kRejected; }

}  // namespace tilecheck
