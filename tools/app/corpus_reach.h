// What a corpus reaches: the lines that it runs and the plans that it gets.
#pragma once

#include <vector>

#include "tools/app/session/test_subject.h"
#include "tools/build/coverage/line_coverage.h"
#include "tools/report/run_report.h"

namespace tilecheck {

/// Builds the operator to count lines, runs the bound cases, and adds the lines of its tiling sources to `coverage`.
/// Throws HarnessError if that build fails.
void AddLineCoverage(TestSubject& op, const PlatformProfile& chip, const std::vector<Case>& bound_cases,
                     LineCoverage& coverage);

std::vector<SourceCoverage> ToSourceCoverage(const LineCoverage& coverage);

/// Fills in the keys and the dtype columns that a search did not reach.
void ListMissed(const Instance& instance, SearchFigures& figures);

/// The first plan of each tiling key, and an even sample of the rest.
std::vector<PlanPoint> PlansOf(Worker& worker, const std::vector<Case>& corpus);

}  // namespace tilecheck
