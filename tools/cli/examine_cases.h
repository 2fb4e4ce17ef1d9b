// Runs planned cases with every check: each alone, then together for state that leaks between them.
#pragma once

#include <vector>

#include "tools/cli/command.h"
#include "tools/session/operator_session.h"

namespace tilecheck {

/// One outcome per case. A state leak is a finding of the case that it changes.
std::vector<Outcome> ExamineCases(OperatorSession& session, const std::vector<PlannedCase>& cases);

/// What the user should know about checks that could not be made on these cases.
std::vector<std::string> UncheckedNotes(OperatorSession& session, const std::vector<PlannedCase>& cases);

/// kIncomplete if tilecheck could not judge the case, kFailed if it has a gating finding.
ExitStatus StatusOf(const Outcome& outcome);

/// Whether the outcome may become a golden. A crash that fails the gate must not replace the plan from before it.
bool IsRecordable(const Outcome& outcome);

/// The status of a run that had both: bad input, then an incomplete run, then a failure.
ExitStatus Worse(ExitStatus a, ExitStatus b);

}  // namespace tilecheck
