// Experiments on one fault: does it stay when its case is changed?
#pragma once

#include <optional>
#include <vector>

#include "fuzzers/triage/observer.h"

namespace tilecheck {

/// The outcome's finding that is the same fault, if it has one.
std::optional<Finding> FindFault(const Outcome& outcome, const Finding& fault);

/// The least effort, in a warm process, that can show a fault of this kind.
Effort EffortToShow(const Finding& fault);

/// Holds the plainest case so far that shows the fault. Every run is in a fresh process and is limited by work, not by
/// time, so the same experiments give the same answers.
class FaultTrial {
 public:
  /// Borrows the observer. `outcome` is the case's, and shows the fault.
  FaultTrial(Observer& observer, Case bound_case, Outcome outcome, Finding fault);

  const OpSignature& Signature() const { return observer_.Signature(); }
  const Case& Current() const { return case_; }
  const Outcome& CurrentOutcome() const { return outcome_; }
  const Finding& Fault() const { return fault_; }

  /// Takes the first of the cases that can occur and still shows the fault in place of the current one. Returns whether
  /// there was one.
  bool AdoptIfFaultStays(const std::vector<Case>& repairs);

  /// Whether the operator accepts the case, and runs it without the fault.
  bool FaultVanishes(const Case& changed);

  /// Whether tiling or InferShape refuses the case.
  bool IsRefused(const Case& changed);

  /// What tiling alone does with the case.
  Outcome Tile(const Case& changed);

 private:
  Outcome Observe(const Case& changed);

  Observer& observer_;
  Case case_;
  Outcome outcome_;
  Finding fault_;
  Effort effort_;
};

}  // namespace tilecheck
