#include "tools/import/ttk_table.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/model/names.h"
#include "tools/import/draft.h"
#include "tools/import/python_literal.h"

namespace tilecheck {
namespace {

constexpr std::pair<const char*, const char*> kOlderNames[] = {
    {"stc_inputs", "input_shapes"},
    {"stc_ori_inputs", "input_ori_shapes"},
    {"stc_outputs", "output_shapes"},
    {"stc_ori_outputs", "output_ori_shapes"},
    {"stc_input_dtypes", "input_dtypes"},
    {"stc_input_formats", "input_formats"},
    {"dyn_input_formats", "input_formats"},
    {"stc_input_ori_formats", "input_ori_formats"},
    {"dyn_input_ori_formats", "input_ori_formats"},
    {"stc_input_as_list_distribution", "input_as_list_distribution"},
};

std::string ColumnKey(std::string name) {
  std::erase(name, ' ');
  return FoldName(name);
}

bool Names(const CsvRecord& record, const std::string& column) {
  return std::ranges::find(record.cells, ColumnKey(column), ColumnKey) != record.cells.end();
}

}  // namespace

bool IsTtkTable(std::string_view text) {
  const auto is_header = [](const CsvRecord& record) {
    return Names(record, "input_shapes") || Names(record, "stc_inputs") || Names(record, "tensor_view_shapes");
  };
  return std::ranges::any_of(std::string_view(",;\t"),
                             [&](char delimiter) { return std::ranges::any_of(ParseCsv(text, delimiter), is_header); });
}

TtkTable::TtkTable(std::string_view text) {
  for (const char delimiter : {',', ';', '\t'}) {
    const std::vector<CsvRecord> records = ParseCsv(text, delimiter);
    for (auto record = records.begin(); record != records.end(); ++record) {
      if (Names(*record, "tensor_view_shapes")) {
        throw InputError(
            "this is an API-level TTK table, whose tensors are not the operator's; use a kernel-level one");
      }
      if (!Names(*record, "input_shapes") && !Names(*record, "stc_inputs")) continue;
      ReadHeader(*record);
      // Tables that were pasted together repeat the header.
      std::copy_if(record + 1, records.end(), std::back_inserter(rows_),
                   [&](const CsvRecord& row) { return row.cells != record->cells; });
      return;
    }
  }
  throw InputError(
      "no row names the column \"input_shapes\"; expected a kernel-level TTK table, saved as UTF-8 CSV, or a table "
      "whose header names the sizes of the operator's contract");
}

void TtkTable::ReadHeader(const CsvRecord& header) {
  width_ = header.cells.size();
  for (size_t i = 0; i < width_; ++i) {
    if (!header.cells[i].empty() && !columns_.emplace(ColumnKey(header.cells[i]), i).second) {
      throw InputError(fmt::format("line {}: the column \"{}\" appears twice", header.line, header.cells[i]));
    }
  }
  older_scheme_ = !Names(header, "input_shapes");
  for (const auto& [older, newer] : kOlderNames) {
    const auto column = columns_.find(ColumnKey(older));
    if (column != columns_.end()) columns_.emplace(ColumnKey(newer), column->second);
  }
}

void TtkTable::CheckShape(const CsvRecord& row) const {
  if (row.last_line > row.line && row.cells.size() != width_) {
    throw InputError(fmt::format("a quote is not closed, so the row runs on to line {}", row.last_line));
  }
  if (row.cells.size() > width_ &&
      !std::all_of(row.cells.begin() + std::ptrdiff_t(width_), row.cells.end(), std::mem_fn(&std::string::empty))) {
    throw InputError(
        fmt::format("has {} cells, but the header has {}; quote the cells that hold commas", row.cells.size(), width_));
  }
}

std::string TtkTable::Text(const CsvRecord& row, const std::string& column) const {
  const auto found = columns_.find(ColumnKey(column));
  return found == columns_.end() || found->second >= row.cells.size() ? "" : row.cells[found->second];
}

Json TtkTable::Literal(const CsvRecord& row, const std::string& column) const {
  const std::string text = Text(row, column);
  return text.empty() ? Json() : Within(column, [&] { return ParsePythonLiteral(text); });
}

}  // namespace tilecheck
