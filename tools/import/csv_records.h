// CSV text as records that know their line.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tilecheck {

struct CsvRecord {
  size_t line = 0;  ///< Where the record starts, from 1.
  std::vector<std::string> cells{};
  size_t last_line = 0;  ///< Greater than `line` if a quoted cell holds line breaks, or its quote is never closed.
};

/// The records that have anything in them, with cells trimmed. A UTF-8 byte order mark is skipped.
std::vector<CsvRecord> ParseCsv(std::string_view text, char delimiter);

}  // namespace tilecheck
