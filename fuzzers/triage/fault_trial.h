// Experiments on one fault: does it stay when its case is changed?
#pragma once

#include <optional>
#include <vector>

#include "fuzzers/triage/observer.h"
#include "harness/contract/relations/relation.h"

namespace tilecheck {

/// The outcome's finding that is the same fault, if it has one.
std::optional<Finding> FindFault(const Outcome& outcome, const Finding& fault);

/// The least effort, in a warm process, that can show a fault of this kind.
Effort EffortToShow(const Finding& fault);

/// Holds the plainest case so far that shows the fault. Every run is in a fresh process and is limited by work, not by
/// time, so the same experiments give the same answers.
class FaultTrial {
 public:
  /// Borrows the observer and the contract. `outcome` is the case's, and shows the fault.
  FaultTrial(Observer& observer, const BoundContract& contract, Case bound_case, Outcome outcome, Finding fault);

  const OpSignature& Signature() const { return observer_.Signature(); }
  const PlatformProfile& Profile() const { return observer_.Profile(); }
  const Case& Current() const { return case_; }
  const Outcome& CurrentOutcome() const { return outcome_; }
  const Finding& Fault() const { return fault_; }

  // What the contract says of the case. Nobody need be asked about that.
  /// The whole shape of the term's port, or the value of its attribute.
  bool IsSettled(const Term& term) const;
  /// The same, or at least one dim of the port.
  bool IsTied(const Term& port) const { return Says(settled_.dims, port); }
  bool HasSettledContents(const Term& port) const { return Says(settled_.values, port); }
  bool HasSettledPresence(const Term& port) const { return Says(settled_.presence, port); }
  contracts::Extent ExtentOfFaultsTensor() const;

  /// Takes the first of the cases that can occur and still shows the fault in place of the current one. Returns whether
  /// there was one.
  bool AdoptIfFaultStays(const std::vector<Case>& repairs);

  /// Whether the operator accepts the case, and runs it without the fault.
  bool FaultVanishes(const Case& changed);

  /// Whether the case can occur and shows the fault.
  bool FaultStays(const Case& changed) const { return FaultTrial(*this).AdoptIfFaultStays({changed}); }

  /// Whether the case shows any harmful fault. Nothing if it is refused, or if its kernel does not run.
  std::optional<bool> IsHarmed(const Case& changed) const;

  /// Whether tiling or InferShape refuses the case.
  bool IsRefused(const Case& changed) const;

  /// Whether the contract says that the case cannot occur.
  bool IsRuledOut(const Case& changed) const { return contract_.Counts() && contract_.Match(changed).IsOutside(); }

  /// What tiling alone does with the case.
  Outcome Tile(const Case& changed) const;

  /// Whether some experiment went without the kernel, because the others had used up the work that a trial may take.
  bool RanOutOfWork() const { return ran_out_of_work_; }

 private:
  Outcome Observe(const Case& changed) const;
  bool Says(const std::vector<bool>& by_port, const Term& port) const;

  Observer& observer_;
  const BoundContract& contract_;
  contracts::SettledParts settled_;  // Empty unless the contract counts, and holds the case.
  Case case_;
  Outcome outcome_;
  Finding fault_;
  Effort effort_;
  uint64_t most_kernel_work_ = 0;  // In the device model's events, for all experiments together.
  mutable uint64_t kernel_work_ = 0;
  mutable bool ran_out_of_work_ = false;
};

}  // namespace tilecheck
