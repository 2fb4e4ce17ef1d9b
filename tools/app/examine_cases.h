// Runs planned cases with every check, and judges them: each alone, then together for state that leaks between them.
#pragma once

#include <vector>

#include "tools/app/session/planned_case.h"
#include "tools/report/run_report.h"

namespace tilecheck {

/// One outcome per case. A state leak is a finding of the case that it changes. Throws InputError if a case does not
/// say enough to be run.
std::vector<Outcome> ExamineCases(TestSubject& op, const std::vector<PlannedCase>& cases);

/// Only the leaks among the cases, judged, for each case in turn. `alone` may hold each case's own outcome.
std::vector<std::vector<Finding>> LeaksAmong(TestSubject& op, const std::vector<PlannedCase>& cases,
                                             const std::vector<Outcome>& alone = {});

/// Adds to `result` the checks that cannot be made on this chip, and what there is to check of the kernel.
void ListChecksLeftOut(const Instance& instance, OperatorResult& result);

/// The test that a case is, apart from its golden. It has no findings yet.
GateTest TestOfCase(const PlannedCase& planned, const Outcome& outcome);

/// Counts the case's run of the kernel in `result`, and says so if the kernel was not run for a plan that tiling made.
void ListKernelRun(TestSubject& op, const PlannedCase& planned, const Outcome& outcome, OperatorResult& result);

/// What the examined cases come to, for a command that compares them with no goldens.
OperatorResult ResultOfCases(TestSubject& op, const std::vector<PlannedCase>& cases,
                             const std::vector<Outcome>& outcomes);

/// Whether the outcome may become a golden. A crash that fails the gate must not replace the plan from before it.
bool IsRecordable(const Outcome& outcome);

/// The plan, for a command that judges nothing. Throws InputError if the case does not say enough to be run, and
/// HarnessError if the operator called an API that tilecheck lacks.
Outcome RunOnce(TestSubject& op, const PlannedCase& planned);

}  // namespace tilecheck
