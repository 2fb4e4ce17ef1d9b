// The baseline's part in the gate: which findings are known, which are fixed, and what the baseline should now hold.
#pragma once

#include <map>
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

  /// Runs the cases of the entries for this chip, so that "fixed" does not rest on the fuzzer's luck, and the cases
  /// that were clean beside them. Returns what they show, and counts their runs of the kernel. A run that does not test
  /// the operator's own cases by themselves passes those in `own_cases`, with their names.
  std::vector<TrackedFinding> RecheckOn(TestSubject& op, const PlatformProfile& chip, KernelTally& kernel,
                                        const std::vector<Case>& own_cases = {});

  const BaselineEvidence& Evidence() const { return evidence_; }

  /// Marks the run's findings that entries cover, or with `accept_all` every one, and takes them out of their
  /// tests. Adds the fixed findings, and lists the entries that the run could not try. `own_cases_ran` says
  /// whether the tests were those of the operator's own case files. Returns the entries for the operator as it is now.
  Baseline Apply(GateRun& run, bool accept_all, bool own_cases_ran) const;

  /// Gives the first of the updated entries for each chip that was rechecked or tested its clean cases.
  void AddCleanCases(TestSubject& op, const GateRun& run, Baseline& updated) const;

 private:
  Baseline EntriesOn(const std::string& chip) const;
  std::vector<TrackedFinding> FindSpread(TestSubject& op, const PlatformProfile& chip,
                                         const std::vector<Case>& own_cases);
  BaselineEntry EntryFor(const GateRun::Found& found, const BaselineEntry* match, const GateRun& run) const;

  Baseline entries_;
  std::string folder_;
  BaselineEvidence evidence_;
  std::map<std::string, std::string> not_tried_;  ///< By id, why an entry could not have shown in this run.
};

}  // namespace tilecheck
