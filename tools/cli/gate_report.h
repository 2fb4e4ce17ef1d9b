// The gate's reports as text, JSON and JUnit.
#pragma once

#include <string>
#include <vector>

#include "tools/cli/gate.h"
#include "tools/report/junit.h"

namespace tilecheck {

/// What failed or changed in one operator, then a line that sums it up.
std::string FormatGateReport(const GateReport& report, const GateSettings& settings);

std::string FormatGateJson(const std::vector<GateReport>& reports);

JunitSuite ToJunit(const GateReport& report);

}  // namespace tilecheck
