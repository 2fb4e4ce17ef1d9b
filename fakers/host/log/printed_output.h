// Many projects define their logging macros as `printf`. This makes what an operator prints part of its call's log.
#pragma once

#include <optional>
#include <string_view>

#include "harness/model/outcome.h"

namespace tilecheck {

/// From now on, whatever goes through `stdout`, `stderr` or the standard streams of C++ during a call of the operator
/// also reaches the observer.
void ObservePrintedOutput();

/// The level that a printed line claims by the first such word in it, as in "[ERROR]", "warning:" or "check failed".
std::optional<LogLevel> LevelOfPrintedLine(std::string_view line);

}  // namespace tilecheck
