// The worker's Runner: the executor under the fault trap, followed by every check that one case allows.
#pragma once

#include "fakers/host/executor/executor.h"
#include "harness/checks/plan_rules.h"
#include "harness/contract/bound_contract.h"
#include "harness/isolation/worker.h"
#include "harness/property/property_set.h"
#include "tools/runners/worker/fault_trap.h"

namespace tilecheck {

class Examiner : public Runner {
 public:
  /// Throws InputError if the program has no tiling function for the target.
  Examiner(const Target& target, uint64_t memory_mib);

  const OpSignature& Signature() const override { return executor_.Signature(); }
  const PlatformProfile& Profile() const override { return executor_.Profile(); }
  void Run(const Case& bound_case, Depth depth, Outcome& outcome) override;
  const std::vector<size_t>& InputsRead() const override { return inputs_read_; }
  bool Tainted() const override { return FaultTrap::Tainted(); }

  const std::string& TilingLocation() const { return executor_.TilingLocation(); }

  const PropertySet& Properties() const { return properties_; }

  /// Why tiling keys cannot be checked against the kernel, or "".
  std::string WhyKeysUnknown() const;

 private:
  void RunOnOneRoute(const Case& bound_case, Depth depth, Outcome& outcome);
  /// A case that names no route can come by any. Its plan is that of the first, and its faults are those of all.
  void AddFindingsOfOtherRoutes(const Case& bound_case, Outcome& outcome);
  void RunAndCheck(const Case& bound_case, Depth depth, Outcome& outcome);
  void CheckProperties(const Case& bound_case, Outcome& outcome);
  void CheckTemplateKey(Outcome& outcome) const;
  void CheckRepeatedCalls(const Case& bound_case, Outcome& outcome);
  void DropHarmlessReadPastRank(const Case& bound_case, Outcome& outcome);
  void CheckScalarRejection(const Case& bound_case, Outcome& outcome);

  Target target_;
  FaultTrap trap_;
  Executor executor_;
  PlanRules rules_;
  PropertySet properties_;
  BoundContract contract_;  // Empty unless there are properties.
  Outcome again_;
  std::vector<size_t> inputs_read_;
};

}  // namespace tilecheck
