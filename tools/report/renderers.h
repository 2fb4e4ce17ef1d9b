// The forms of a run's report. Each is valid UTF-8, and lists what the run did not test.
#pragma once

#include <string>

#include "tools/report/run_report.h"

namespace tilecheck {

/// For a terminal. `check` prints each operator as soon as it is done, so for it this is only the end of the report.
std::string FormatReportText(const RunReport& report);

/// For `check`: what failed or changed in one operator, then a line that sums it up.
std::string FormatCheckedOperator(const OperatorResult& result);

/// One line for each reason.
std::string FormatUntested(const std::vector<Untested>& not_tested);

/// One line on a search in progress, without its newline.
std::string FormatProgress(const std::string& profile, const FuzzCounts& counts);

/// What `--json` prints. docs/files.md has each command's keys.
std::string FormatReportJson(const RunReport& report);

std::string FormatReportJunit(const RunReport& report);

/// SARIF 2.1.0, which code-scanning services show beside the source.
std::string FormatSarif(const RunReport& report);

/// A page for a CI job's summary or a review comment. Long lists are cut short and say so.
std::string FormatMarkdown(const RunReport& report);

}  // namespace tilecheck
