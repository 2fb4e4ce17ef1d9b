// A TTK table's rows, with cells looked up by column name.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "harness/files/json.h"
#include "tools/import/csv_records.h"

namespace tilecheck {

/// Whether a row of the text names a column that only TTK's tables have.
bool IsTtkTable(std::string_view text);

class TtkTable {
 public:
  /// The header is the first row that names a column of input shapes, with commas, semicolons or tabs between its
  /// names. Throws InputError if there is none.
  explicit TtkTable(std::string_view text);

  const std::vector<CsvRecord>& Rows() const { return rows_; }

  /// Whether it has the older `stc_*` columns. They are looked up by the newer names.
  bool IsOlderScheme() const { return older_scheme_; }

  /// Throws InputError if the row's cells cannot be matched to the columns.
  void CheckShape(const CsvRecord& row) const;

  /// Empty if the column or the cell is missing.
  std::string Text(const CsvRecord& row, const std::string& column) const;
  /// Null if there is no text. Throws InputError that names the column.
  Json Literal(const CsvRecord& row, const std::string& column) const;

 private:
  void ReadHeader(const CsvRecord& header);

  std::map<std::string, size_t> columns_;
  size_t width_ = 0;
  bool older_scheme_ = false;
  std::vector<CsvRecord> rows_;
};

}  // namespace tilecheck
