// Outcomes and findings as a terminal shows them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "harness/model/outcome.h"

namespace tilecheck {

/// The path relative to the working directory if it lies under it.
std::string ShortPath(const std::filesystem::path& path);

/// Kind, verdict, location and message, then the line of source and the calls that led to it. Each line ends in a
/// newline.
std::string FormatFinding(const Finding& finding);

/// The status line, then the plan field by field or the reason for a rejection, then the log and the findings.
std::string FormatOutcome(const Outcome& outcome);

/// One line for each of the first differences: `fields.tail: 24 -> 32`.
std::string FormatDifferences(const std::vector<Difference>& differences);

/// Every line moved to the right.
std::string Indent(const std::string& text, size_t spaces);

/// The text as a part of an address. Slashes stay as they are.
std::string PercentEncoded(const std::string& text);

/// "1 case" or "3 cases".
std::string Counted(size_t count, const std::string& noun);

}  // namespace tilecheck
