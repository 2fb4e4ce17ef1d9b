// The top of the page: the outcome of the run, its counts, and what kept it from passing beside its findings.
#pragma once

#include <string>
#include <vector>

#include "tools/report/finding_groups.h"
#include "tools/report/run_report.h"

namespace tilecheck {

/// "PASSED", or such as "FAILED: 3 new bugs; 1 operator not tested". `groups` are those of all the report's findings.
std::string Headline(const RunReport& report, const std::vector<FindingGroup>& groups);

std::string SummarySection(const RunReport& report, const std::vector<FindingGroup>& groups);

/// List items for what was not tested, without the gaps of kernels that a run may pass with.
std::string UntestedItems(const RunReport& report, bool required);

}  // namespace tilecheck
