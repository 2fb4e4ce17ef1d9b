// The cases that a command replays in order.
#pragma once

#include <string>
#include <vector>

#include "tools/session/operator_session.h"

namespace tilecheck {

/// Plans the cases of each path: a case file, or a folder of them such as a corpus. With no path, the operator's own.
/// Throws InputError if that gives no case.
std::vector<PlannedCase> PlanCasesIn(const std::vector<std::string>& paths, OperatorSession& session);

/// The outcome, with no more checks than one call allows. Throws InputError if the case does not say enough to be run,
/// and HarnessError if the operator called an API that tilecheck lacks.
Outcome RunOnce(OperatorSession& session, const PlannedCase& planned);

}  // namespace tilecheck
