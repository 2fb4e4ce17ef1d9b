// CSV text as records that know their line.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace tilecheck {

struct CsvRecord {
  size_t line = 0;  ///< Where the record starts, from 1.
  std::vector<std::string> cells{};
  size_t last_line = 0;  ///< Greater than `line` if a quoted cell holds line breaks, or its quote is never closed.
};

/// Hands over each record that has anything in it, with cells trimmed. A UTF-8 byte order mark is skipped.
class CsvReader {
 public:
  CsvReader(char delimiter, std::function<void(const CsvRecord&)> take)
      : delimiter_(delimiter), take_(std::move(take)) {}

  /// Reads on. Only the last piece of a text may end within a line.
  void Read(std::string_view lines);
  void Finish();

  size_t LinesRead() const { return line_; }
  size_t StartOfOpenRecord() const { return open_.line; }

 private:
  void ReadLine(std::string_view line);
  void HandOver();

  char delimiter_;
  std::function<void(const CsvRecord&)> take_;
  CsvRecord open_{.line = 1};
  bool in_quotes_ = false;  // Whether the last cell of `open_` goes on in the next line.
  size_t line_ = 0;
};

/// All records of a text, as a CsvReader gives them.
std::vector<CsvRecord> ParseCsv(std::string_view text, char delimiter);

}  // namespace tilecheck
