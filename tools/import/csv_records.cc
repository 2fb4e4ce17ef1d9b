#include "tools/import/csv_records.h"

#include <csv.h>

#include <algorithm>
#include <memory>
#include <new>

#include "harness/model/names.h"

namespace tilecheck {
namespace {

struct Collector {
  std::vector<CsvRecord> records;
  CsvRecord open{.line = 1};
  size_t line = 1;
};

void AddCell(void* text, size_t size, void* collector) {
  static_cast<Collector*>(collector)->open.cells.emplace_back(Trim({static_cast<const char*>(text), size}));
}

void EndRecord(int /*terminator*/, void* argument) {
  auto& collector = *static_cast<Collector*>(argument);
  collector.open.last_line = collector.line;
  if (!std::ranges::all_of(collector.open.cells, &std::string::empty)) collector.records.push_back(collector.open);
  collector.open = {.line = collector.line + 1};
}

// A line ends with LF, CRLF or a lone CR.
size_t LineLength(std::string_view text) {
  const size_t end = text.find_first_of("\r\n");
  if (end == std::string_view::npos) return text.size();
  return end + (text.substr(end).starts_with("\r\n") ? 2 : 1);
}

}  // namespace

std::vector<CsvRecord> ParseCsv(std::string_view text, char delimiter) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> owner(&parser, csv_free);
  csv_set_delim(&parser, static_cast<unsigned char>(delimiter));
  Collector collector;
  // libcsv does not count lines, so it is given one at a time.
  for (collector.line = 0; !text.empty();) {
    const size_t length = LineLength(text);
    ++collector.line;
    // libcsv grows a cell's buffer by a fixed step. A step of the buffer's own size doubles it.
    csv_set_blk_size(&parser, std::max(length + 1, csv_get_buffer_size(&parser)));
    if (csv_parse(&parser, text.data(), length, AddCell, EndRecord, &collector) != length) throw std::bad_alloc();
    text.remove_prefix(length);
  }
  csv_fini(&parser, AddCell, EndRecord, &collector);
  return std::move(collector.records);
}

}  // namespace tilecheck
