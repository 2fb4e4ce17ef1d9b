// The charts of the HTML report, as SVG. Each is empty if there is nothing to draw.
#pragma once

#include <string>
#include <vector>

#include "tools/report/run_report.h"

namespace tilecheck {

/// The share of lines that the targets cover together, against the time that they have been fuzzed over all runs.
std::string CoverageChart(const std::vector<const SearchFigures*>& targets);

/// Tiling key, and cores used, against the size of the inputs.
std::string PlanCharts(const std::vector<PlanPoint>& plans);

}  // namespace tilecheck
