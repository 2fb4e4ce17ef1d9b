// The part of the gate that tries an operator's properties on generated cases.
#pragma once

#include <vector>

#include "tools/app/gate_run.h"
#include "tools/app/session/planned_case.h"

namespace tilecheck {

/// Adds a test for each property and chip: the chips that its domain names, else those on which cases ran, else the
/// default. The cases also seed the generator.
void TestProperties(TestSubject& op, const GateSettings& settings, const std::vector<PlannedCase>& cases, GateRun& run);

}  // namespace tilecheck
