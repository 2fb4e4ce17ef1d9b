// The gate's reports on one operator as text, JSON, JUnit and a summary.
#pragma once

#include <string>
#include <vector>

#include "tools/cli/gate.h"
#include "tools/report/junit.h"
#include "tools/report/run_summary.h"

namespace tilecheck {

/// What failed or changed in one operator, then a line that sums it up. `tracked` holds its findings, known and fixed
/// ones included.
std::string FormatGateReport(const GateReport& report, const std::vector<TrackedFinding>& tracked,
                             const GateSettings& settings);

/// One entry for FormatGateJson.
std::string OperatorJson(const GateReport& report, const std::vector<TrackedFinding>& tracked);
std::string FormatGateJson(const std::vector<std::string>& operators);

JunitSuite ToJunit(const GateReport& report, const std::vector<TrackedFinding>& tracked);

OperatorSummary ToSummary(const GateReport& report);

}  // namespace tilecheck
