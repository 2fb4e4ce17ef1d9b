#include "tools/import/csv_records.h"

#include <csv.h>

#include <algorithm>
#include <new>
#include <utility>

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

CsvReader::CsvReader(char delimiter, std::function<void(const CsvRecord&)> take)
    : parser_(std::make_unique<csv_parser>()), take_(std::move(take)) {
  csv_init(parser_.get(), CSV_REPALL_NL);
  csv_set_delim(parser_.get(), static_cast<unsigned char>(delimiter));
}

CsvReader::~CsvReader() { csv_free(parser_.get()); }

void CsvReader::AddCell(void* text, size_t size, void* reader) {
  static_cast<CsvReader*>(reader)->open_.cells.emplace_back(Trim({static_cast<const char*>(text), size}));
}

// `take_` may throw, so it is called only once libcsv has returned.
void CsvReader::EndRecord(int /*terminator*/, void* argument) {
  auto& reader = *static_cast<CsvReader*>(argument);
  reader.open_.last_line = reader.line_;
  if (!std::ranges::all_of(reader.open_.cells, &std::string::empty)) reader.ended_ = std::move(reader.open_);
  reader.open_ = {.line = reader.line_ + 1};
}

void CsvReader::HandOver() {
  if (ended_) take_(*std::exchange(ended_, std::nullopt));
}

void CsvReader::Read(std::string_view lines) {
  if (line_ == 0 && lines.starts_with("\xEF\xBB\xBF")) lines.remove_prefix(3);
  // libcsv does not count lines, so it is given one at a time.
  while (!lines.empty()) {
    const size_t length = LineLength(lines);
    ++line_;
    // libcsv grows a cell's buffer by a fixed step. A step of the buffer's own size doubles it.
    csv_set_blk_size(parser_.get(), std::max(length + 1, csv_get_buffer_size(parser_.get())));
    if (csv_parse(parser_.get(), lines.data(), length, AddCell, EndRecord, this) != length) throw std::bad_alloc();
    lines.remove_prefix(length);
    HandOver();
  }
}

void CsvReader::Finish() {
  csv_fini(parser_.get(), AddCell, EndRecord, this);
  HandOver();
}

std::vector<CsvRecord> ParseCsv(std::string_view text, char delimiter) {
  std::vector<CsvRecord> records;
  CsvReader reader(delimiter, [&](const CsvRecord& record) { records.push_back(record); });
  reader.Read(text);
  reader.Finish();
  return records;
}

}  // namespace tilecheck
