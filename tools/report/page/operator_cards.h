// The page's card for each operator: how far its kernel was checked, and what its searches reached.
#pragma once

#include <string>

#include "tools/report/run_report.h"

namespace tilecheck {

std::string OperatorCards(const RunReport& report);

}  // namespace tilecheck
