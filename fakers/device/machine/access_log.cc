#include "fakers/device/machine/access_log.h"

#include <algorithm>
#include <tuple>

namespace tilecheck::device {
namespace {

// About 230 MiB.
constexpr size_t kMaxClosedEntries = size_t{4} << 20;

// Rows that touch or overlap are one row.
void JoinTouchingRows(Rows& rows) {
  if (rows.count == 1 || rows.stride > rows.bytes) return;
  rows = {.begin = rows.begin, .bytes = rows.bytes + rows.stride * (rows.count - 1)};
}

// Makes `rows` also cover `next`, if the two together are one pattern.
bool Continue(Rows& rows, const Rows& next) {
  const bool same_rows = rows.count == next.count && (rows.count == 1 || rows.stride == next.stride);
  if (same_rows && next.begin >= rows.begin && next.begin <= rows.begin + rows.bytes) {
    rows.bytes = std::max(rows.bytes, next.begin + next.bytes - rows.begin);
    JoinTouchingRows(rows);
    return true;
  }
  if (rows.bytes != next.bytes || next.begin <= rows.begin) return false;
  const int64_t stride = rows.count == 1 ? next.begin - rows.begin : rows.stride;
  if (next.begin != rows.begin + stride * rows.count || (next.count != 1 && next.stride != stride)) return false;
  rows.stride = stride;
  rows.count += next.count;
  return true;
}

}  // namespace

void AccessLog::Add(Rows rows, const Author& author) {
  JoinTouchingRows(rows);
  for (OpenEntry& open : open_) {
    if (open.entry.author.site != author.site) continue;
    if (open.entry.author == author && Continue(open.entry.rows, rows)) return;
    Close(open);
    open.entry = {rows, author};
    return;
  }
  open_.push_back({{rows, author}, std::nullopt});
}

void AccessLog::Close(OpenEntry& open) {
  if (open.closed_before) {
    Entry& before = closed_[*open.closed_before];
    if (before.author == open.entry.author && Continue(before.rows, open.entry.rows)) return;
  }
  overflowed_ |= closed_.size() == kMaxClosedEntries;
  if (overflowed_) return;
  open.closed_before = closed_.size();
  closed_.push_back(open.entry);
}

std::optional<std::vector<LoggedSpan>> AccessLog::Spans() const {
  uint64_t total = 0;
  ForEachEntry([&](const Entry& entry) { total += static_cast<uint64_t>(entry.rows.count); });
  if (overflowed_ || total > kMostRows) return std::nullopt;
  std::vector<LoggedSpan> spans;
  spans.reserve(total);
  ForEachEntry([&](const Entry& entry) {
    for (int64_t row = 0; row < entry.rows.count; ++row) {
      const int64_t begin = entry.rows.begin + row * entry.rows.stride;
      spans.push_back({{begin, begin + entry.rows.bytes}, entry.author});
    }
  });
  std::ranges::sort(spans, {},
                    [](const LoggedSpan& each) { return std::pair(each.span.begin, each.author.moment.core); });
  return spans;
}

// Cores that share the columns of a matrix have entries with the same rows, side by side. Those are joined before any
// is taken apart into rows, so that the usual ways to split a tensor cost nothing here, however many rows it has.
std::optional<std::vector<Span>> AccessLog::Union() const {
  if (overflowed_) return std::nullopt;
  std::vector<Rows> entries;
  ForEachEntry([&](const Entry& entry) { entries.push_back(entry.rows); });
  std::ranges::sort(entries, {}, [](const Rows& rows) { return std::tuple(rows.count, rows.stride, rows.begin); });
  std::vector<Span> spans;
  for (auto next = entries.begin(); next != entries.end();) {
    Rows rows = *next++;
    while (next != entries.end() && Continue(rows, *next)) ++next;
    if (spans.size() + static_cast<uint64_t>(rows.count) > kMostRows) return std::nullopt;
    for (int64_t row = 0; row < rows.count; ++row) {
      spans.push_back({rows.begin + row * rows.stride, rows.begin + row * rows.stride + rows.bytes});
    }
  }
  std::ranges::sort(spans, {}, &Span::begin);
  std::vector<Span> joined;
  for (const Span span : spans) {
    if (joined.empty() || span.begin > joined.back().end) joined.push_back(span);
    joined.back().end = std::max(joined.back().end, span.end);
  }
  return joined;
}

int64_t AccessLog::TotalBytes() const {
  int64_t total = 0;
  ForEachEntry([&](const Entry& entry) { total += entry.rows.bytes * entry.rows.count; });
  return total;
}

std::vector<LoggedSpan> AccessLog::Outlines() const {
  std::vector<LoggedSpan> outlines;
  ForEachEntry([&](const Entry& entry) {
    const Rows& rows = entry.rows;
    outlines.push_back({{rows.begin, rows.begin + rows.stride * (rows.count - 1) + rows.bytes}, entry.author});
  });
  return outlines;
}

}  // namespace tilecheck::device
