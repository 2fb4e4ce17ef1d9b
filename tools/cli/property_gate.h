// The part of the gate that tries an operator's properties on generated cases.
#pragma once

#include <vector>

#include "tools/cli/gate.h"

namespace tilecheck {

/// One report per property and profile: the profiles that its domain names, else those of `cases`, else the default.
/// The cases also seed the generator. Failures are saved for `replay`.
std::vector<CaseReport> CheckProperties(OperatorSession& session, const GateSettings& settings,
                                        const std::vector<PlannedCase>& cases);

}  // namespace tilecheck
