// What the use cases need of the kernel check beside its findings: pictures, other chips, and what it left untested.
#pragma once

#include <span>
#include <vector>

#include "tools/app/session/test_subject.h"
#include "tools/report/run_report.h"

namespace tilecheck {

/// Runs the kernel under the outcome's plan once more, for a picture.
KernelTrace TraceKernel(TestSubject& op, const PlatformProfile& chip, const Case& bound_case, Outcome outcome);

/// Gives each finding of the kernel check among these the picture of its plan on this chip.
void DrawKernelFindings(TestSubject& op, const PlatformProfile& chip, std::span<TrackedFinding> findings,
                        uint64_t budget = kFullKernelBudget);

/// Notes in `result` which tiling keys and dtypes the operator declares for this chip.
void NoteKernelScope(const Instance& instance, OperatorResult& result);

/// How many tiling keys the kernel declares; 0 if that is not known.
uint64_t DeclaredKeys(const Instance& instance);

/// Each adds to `result` the plans that were run through the kernel: that of one case, and those of one search.
void CountKernelRun(const Instance& instance, const Case& bound_case, const Outcome& outcome, OperatorResult& result);
void CountKernelRuns(const Instance& instance, const SearchFigures& search, OperatorResult& result);

/// Lists what `result.kernel` shows to be untested. Call it once, when all of the operator's plans have been counted.
void ListKernelGaps(const TestSubject& op, OperatorResult& result);

/// The built-in chips of this one's family that differ from it, and from each other, in their number of vector cores or
/// in the size of their UB. There are none for a profile that is not itself a built-in chip.
std::vector<PlatformProfile> SiblingChips(const PlatformProfile& chip);

/// The chip of this name: one of the operator's, or else the built-in sibling that a kernel search tried.
PlatformProfile ChipOfFinding(const std::vector<PlatformProfile>& chips, const TrackedFinding& tracked);

}  // namespace tilecheck
