// The page's table of operators, and each operator's coverage.
#pragma once

#include <string>
#include <vector>

#include "tools/report/run_report.h"

namespace tilecheck {

/// For each operator, the `id` of its card. It is made of its type and chip, and so is the same in the next run.
std::vector<std::string> OperatorAnchors(const RunReport& report);

/// The chips that it was tested on.
std::vector<std::string> ChipsOf(const OperatorResult& result);

std::string OperatorsSection(const RunReport& report);

}  // namespace tilecheck
