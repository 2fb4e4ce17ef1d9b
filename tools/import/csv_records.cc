#include "tools/import/csv_records.h"

#include <algorithm>
#include <boost/spirit/home/x3.hpp>
#include <utility>

#include "harness/files/byte_order_mark.h"
#include "harness/model/names.h"

namespace tilecheck {
namespace {

// A line ends with LF, CRLF or a lone CR.
size_t LineLength(std::string_view text) {
  const auto end =
      static_cast<size_t>(std::ranges::find_if(text, [](char c) { return c == '\r' || c == '\n'; }) - text.begin());
  if (end == text.size()) return end;
  return end + (text.substr(end).starts_with("\r\n") ? 2 : 1);
}

}  // namespace

// The grammar is RFC 4180's, a line at a time so that lines can be counted. As spreadsheets do, it takes a quote that
// neither opens nor closes a cell as text.
void CsvReader::ReadLine(std::string_view line) {
  namespace x3 = boost::spirit::x3;
  const auto new_cell = [&](auto&) { open_.cells.emplace_back(); };
  const auto append = [&](auto& match) { open_.cells.back() += x3::_attr(match); };
  const auto toggle_quotes = [&](auto&) { in_quotes_ = !in_quotes_; };

  const auto blanks = *(x3::lit(' ') | (x3::lit('\t') - delimiter_));
  const auto end_of_cell = x3::lit(delimiter_) | x3::eol | x3::eoi;
  const auto closing_quote = '"' >> blanks >> &end_of_cell;
  const auto quoted_text =
      *(('"' >> x3::char_('"')[append]) | (!closing_quote >> x3::char_[append])) >> -closing_quote[toggle_quotes];
  const auto cell =
      x3::eps[new_cell] >> (((blanks >> '"')[toggle_quotes] >> quoted_text) | *(!end_of_cell >> x3::char_[append]));
  const auto more_cells = *(x3::lit(delimiter_) >> cell);
  if (in_quotes_) {
    x3::parse(line.begin(), line.end(), quoted_text >> more_cells);
  } else {
    x3::parse(line.begin(), line.end(), cell >> more_cells);
  }
}

void CsvReader::HandOver() {
  CsvRecord record = std::exchange(open_, {.line = line_ + 1});
  record.last_line = line_;
  for (std::string& cell : record.cells) cell = std::string(Trim(cell));
  if (!std::ranges::all_of(record.cells, &std::string::empty)) take_(record);
}

void CsvReader::Read(std::string_view lines) {
  if (line_ == 0) lines = WithoutByteOrderMark(lines);
  while (!lines.empty()) {
    const size_t length = LineLength(lines);
    ++line_;
    ReadLine(lines.substr(0, length));
    lines.remove_prefix(length);
    if (!in_quotes_) HandOver();
  }
}

void CsvReader::Finish() {
  if (std::exchange(in_quotes_, false)) HandOver();
}

std::vector<CsvRecord> ParseCsv(std::string_view text, char delimiter) {
  std::vector<CsvRecord> records;
  CsvReader reader(delimiter, [&](const CsvRecord& record) { records.push_back(record); });
  reader.Read(text);
  reader.Finish();
  return records;
}

}  // namespace tilecheck
