// Says what triage had no time for, and keeps the cases.
#pragma once

#include <filesystem>

#include "fuzzers/triage/triage.h"
#include "tools/app/session/test_subject.h"
#include "tools/report/run_report.h"

namespace tilecheck {

/// Lists each fault without a verdict as not tested, and saves a case of each in one file in `folder`. One that may do
/// harm makes the run incomplete. `chips` are those that the suspects' `chip` counts.
void ListUnjudged(const TestSubject& op, const std::vector<PlatformProfile>& chips, const TriageResult& triaged,
                  const std::filesystem::path& folder, OperatorResult& result);

}  // namespace tilecheck
