// The kernel check, as the use cases apply it: to one outcome, to a search, and to a finding that was saved.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "fuzzers/search/kernel/kernel_search.h"
#include "harness/model/reproducer.h"
#include "tools/app/session/test_subject.h"
#include "tools/report/run_report.h"

namespace tilecheck {

/// Runs the kernel under the outcome's plan, unless `--no-kernel` is given, and adds what it finds to the outcome.
KernelTrace ConsultKernel(TestSubject& op, const PlatformProfile& chip, const Case& bound_case, Outcome& outcome,
                          const KernelOptions& options = {});

/// Gives each finding of the kernel check among these the picture of its plan on this chip.
void DrawKernelFindings(TestSubject& op, const PlatformProfile& chip, std::span<TrackedFinding> findings);

/// Adds the runs to the result's count, and lists what was skipped. With `--require-kernel` that makes it incomplete.
void ListKernelRuns(const TestSubject& op, const KernelTally& tally, OperatorResult& result);
void ListKernelRun(const TestSubject& op, const Outcome& outcome, OperatorResult& result);

/// Why the kernel cannot judge these cases in this run, so that a finding on them can be neither shown nor cleared; or
/// "".
std::string WhyKernelCannotJudge(TestSubject& op, const PlatformProfile& chip, const std::vector<Case>& cases);

/// The saved finding of the kernel check as its case shows it now, if it does. Throws HarnessError if the kernel cannot
/// be run.
std::optional<Finding> ReproduceInKernel(TestSubject& op, const PlatformProfile& chip, const Reproducer& reproducer);

/// The kernel's part in one search of one chip. It does nothing with `--no-kernel`.
class KernelPartOfSearch {
 public:
  /// Borrows the operator.
  KernelPartOfSearch(TestSubject& op, const PlatformProfile& chip, std::vector<PlatformProfile> siblings);

  /// Calls `fuzz` with the job, and runs the plans that the fuzzer samples through the kernel.
  FuzzReport RunWithFuzzer(FuzzRequest job, const std::function<FuzzReport(const FuzzRequest&)>& fuzz);

  /// Confirms and shrinks what was found, and adds the runs to `result`. A finding may be on a sibling of the chip.
  std::vector<TrackedFinding> Conclude(const Relations& relations, SearchFigures& figures, OperatorResult& result);

 private:
  TestSubject& op_;
  std::optional<KernelSubject> subject_;
  KernelHarvest harvest_;
};

/// The chip of this name: one of the operator's, or else the built-in sibling that a kernel search tried.
PlatformProfile ChipOfFinding(const std::vector<PlatformProfile>& chips, const TrackedFinding& tracked);

}  // namespace tilecheck
