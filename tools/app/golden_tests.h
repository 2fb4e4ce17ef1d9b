// The part of the gate that runs an operator's cases against their goldens, with every check.
#pragma once

#include <vector>

#include "harness/golden/golden_file.h"
#include "tools/app/gate_run.h"
#include "tools/app/session/planned_case.h"

namespace tilecheck {

/// Adds a test for each case, and lists the goldens that have no case. Writes only if `settings.update` is set, and
/// then only after every case has run. Returns the cases. Throws InputError or HarnessError.
std::vector<PlannedCase> TestCases(TestSubject& op, const GateSettings& settings, GateRun& run);

/// Runs the cases on each chip that the project file names and none of them is for. No golden says what the plans
/// should be there, but every other check applies.
void TestCasesOnProjectChips(TestSubject& op, const std::vector<PlannedCase>& cases, GateRun& run);

/// Compares a case's outcome with its golden, or records it. The test has no findings yet.
GateTest CompareWithGolden(const PlannedCase& planned, const Outcome& outcome, GoldenFile& golden, bool update);

}  // namespace tilecheck
