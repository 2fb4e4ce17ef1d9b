// One operator's part of the gate's report, as a terminal and JUnit show it.
#pragma once

#include <string>

#include "tools/report/run_report.h"

namespace tilecheck {

/// All that one test has to say, for a report with an entry for each test. Empty if it passed without remark.
std::string FormatTest(const GateTest& test, const OperatorResult& result);

/// The fixed findings, and how many are known.
std::string FormatBaselineVerdict(const OperatorResult& result);

}  // namespace tilecheck
