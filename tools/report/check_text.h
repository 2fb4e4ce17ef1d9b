// One operator's part of the gate's report, as a terminal and JUnit show it.
#pragma once

#include <set>
#include <string>

#include "tools/report/run_report.h"

namespace tilecheck {

/// All that a test has to say; empty if it passed without remark. A finding that does not gate is shown only if it is
/// not in `shown`, to which it is added.
std::string FormatTest(const GateTest& test, const OperatorResult& result, std::set<std::string>& shown);

/// The fixed findings, and how many are known.
std::string FormatBaselineVerdict(const OperatorResult& result);

}  // namespace tilecheck
