// Runs planned cases with every check: each alone, then together for state that leaks between them.
#pragma once

#include <vector>

#include "tools/app/session/planned_case.h"
#include "tools/report/run_report.h"

namespace tilecheck {

/// One outcome per case. A state leak is a finding of the case that it changes.
std::vector<Outcome> ExamineCases(TestSubject& op, const std::vector<PlannedCase>& cases);

/// Adds to `result` the checks that cannot be made on this chip.
void ListChecksLeftOut(const Instance& instance, OperatorResult& result);

/// kIncomplete if tilecheck could not judge the case, kFailed if it has a gating finding.
RunStatus StatusOf(const Outcome& outcome);

/// Whether the outcome may become a golden. A crash that fails the gate must not replace the plan from before it.
bool IsRecordable(const Outcome& outcome);

/// The outcome, with no more checks than one call allows. Throws InputError if the case does not say enough to be run,
/// and HarnessError if the operator called an API that tilecheck lacks.
Outcome RunOnce(TestSubject& op, const PlannedCase& planned);

}  // namespace tilecheck
