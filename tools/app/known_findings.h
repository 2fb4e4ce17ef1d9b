// The baseline's part in the gate: which findings are known, which are fixed, and what the baseline should now hold.
#pragma once

#include <set>
#include <string>

#include "tools/app/gate_run.h"

namespace tilecheck {

class KnownFindings {
 public:
  /// Takes the entries of one operator.
  KnownFindings(Baseline entries, std::string folder) : entries_(std::move(entries)), folder_(std::move(folder)) {}

  bool HasCasesFor(const std::string& chip) const;
  bool HasKernelCasesFor(const std::string& chip) const;

  /// Runs the cases of the entries for this chip, so that "fixed" does not rest on the fuzzer's luck. Returns what they
  /// show.
  std::vector<TrackedFinding> RecheckOn(TestSubject& op, const PlatformProfile& chip);

  const BaselineEvidence& Evidence() const { return evidence_; }

  /// Marks the run's findings that entries cover, or with `accept_all` every one, and lets the tests pass that failed
  /// only by them. Adds the fixed findings, and lists the entries that the run could not try. `own_cases_ran` says
  /// whether the tests were those of the operator's own case files. Returns the entries for the operator as it is now.
  Baseline Apply(GateRun& run, bool accept_all, bool own_cases_ran) const;

 private:
  Baseline entries_;
  std::string folder_;
  BaselineEvidence evidence_;
  std::set<std::string> cannot_show_;  ///< The ids of entries whose property is not in this run.
};

}  // namespace tilecheck
