// The page's table of operators, and the labels that a row shares with its operator's card.
#pragma once

#include <string>
#include <vector>

#include "tools/report/run_report.h"

namespace tilecheck {

/// For each operator, the `id` of its card. It is made of its type and chip, and so is the same in the next run.
std::vector<std::string> OperatorAnchors(const RunReport& report);

/// The chips that it was tested on.
std::vector<std::string> ChipsOf(const OperatorResult& result);

/// The attributes by which the filters know the operator's row and its card.
std::string OperatorFilterData(const OperatorResult& result);

std::string StatusTag(const OperatorResult& result);

std::string OperatorTable(const RunReport& report);

}  // namespace tilecheck
