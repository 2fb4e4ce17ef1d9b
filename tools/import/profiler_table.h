// Reads the launches of a real run from the profiler's `kernel_details.csv` or `op_summary_*.csv`.
#pragma once

#include <istream>
#include <optional>

#include "tools/import/import.h"

namespace tilecheck {

/// The delimiter, if the start of the text has the header of a profiler table.
std::optional<char> ProfilerTableDelimiter(std::string_view start);

/// One case for each distinct call of the operator, marked as a real call. Rows of other operators are only counted.
/// Memory grows with the distinct calls, not with the rows. Throws InputError if a needed column is missing or a quote
/// is never closed.
Imported ImportProfilerTable(std::istream& table, char delimiter, const OpSignature& signature);

}  // namespace tilecheck
