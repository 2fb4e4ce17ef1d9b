#include "fakers/device/machine/access_log.h"

#include <algorithm>

namespace tilecheck::device {
namespace {

// About 200 MiB.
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

std::optional<std::vector<LoggedSpan>> AccessLog::Spans(uint64_t most) const {
  const auto for_each_entry = [&](const auto& visit) {
    for (const Entry& entry : closed_) visit(entry);
    for (const OpenEntry& open : open_) visit(open.entry);
  };
  uint64_t total = 0;
  for_each_entry([&](const Entry& entry) { total += static_cast<uint64_t>(entry.rows.count); });
  if (overflowed_ || total > most) return std::nullopt;
  std::vector<LoggedSpan> spans;
  spans.reserve(total);
  for_each_entry([&](const Entry& entry) {
    for (int64_t row = 0; row < entry.rows.count; ++row) {
      const int64_t begin = entry.rows.begin + row * entry.rows.stride;
      spans.push_back({{begin, begin + entry.rows.bytes}, entry.author});
    }
  });
  return spans;
}

std::vector<LoggedSpan> AccessLog::Outlines() const {
  std::vector<LoggedSpan> outlines;
  const auto outline = [&](const Entry& entry) {
    const Rows& rows = entry.rows;
    outlines.push_back({{rows.begin, rows.begin + rows.stride * (rows.count - 1) + rows.bytes}, entry.author});
  };
  for (const Entry& entry : closed_) outline(entry);
  for (const OpenEntry& open : open_) outline(open.entry);
  return outlines;
}

}  // namespace tilecheck::device
