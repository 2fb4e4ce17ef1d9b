#include "fakers/device/machine/write_rules.h"

#include <algorithm>
#include <map>

namespace tilecheck::device {

void SortByStart(std::vector<LoggedSpan>& spans) {
  std::ranges::sort(spans, {},
                    [](const LoggedSpan& logged) { return std::pair(logged.span.begin, logged.author.core); });
}

std::optional<Gap> FindGap(const std::vector<LoggedSpan>& writes, int64_t bytes) {
  std::optional<Gap> gap;
  std::optional<Author> furthest_writer;
  int64_t covered = 0;
  const auto note_gap = [&](int64_t end, std::optional<Author> next_writer) {
    if (end <= covered) return;
    if (!gap) gap = Gap{{covered, end}, 0, furthest_writer ? furthest_writer : next_writer};
    gap->total_bytes += end - covered;
  };
  for (const auto& [span, author] : writes) {
    if (span.begin >= bytes) break;
    note_gap(span.begin, author);
    if (span.end <= covered) continue;
    covered = span.end;
    furthest_writer = author;
  }
  note_gap(bytes, std::nullopt);
  return gap;
}

// One sweep in the order of the writes' starts, with a state for each stretch between two barriers. A write overlaps
// an earlier one exactly where another core has already reached past its start, so it is enough to know the write that
// reaches furthest, and the furthest one of any other core. Overlaps that touch are measured as one run, because SIMT
// threads write their bytes one by one.
std::optional<Overlap> FindOverlap(const std::vector<LoggedSpan>& writes, int64_t tolerated) {
  struct Stretch {
    const LoggedSpan* furthest = nullptr;
    const LoggedSpan* furthest_of_others = nullptr;
    std::optional<Overlap> run;
  };
  const auto too_long = [&](const Stretch& stretch) { return stretch.run && stretch.run->span.Size() > tolerated; };
  std::map<uint32_t, Stretch> stretches;
  for (const LoggedSpan& write : writes) {
    if (write.author.atomic || !write.author.certain) continue;
    Stretch& stretch = stretches[write.author.barriers];
    const bool same_core = stretch.furthest != nullptr && stretch.furthest->author.core == write.author.core;
    const LoggedSpan* rival = same_core ? stretch.furthest_of_others : stretch.furthest;
    if (rival != nullptr && rival->span.end > write.span.begin) {
      const Span both{write.span.begin, std::min(write.span.end, rival->span.end)};
      if (stretch.run && both.begin <= stretch.run->span.end) {
        stretch.run->span.end = std::max(stretch.run->span.end, both.end);
      } else if (too_long(stretch)) {
        return stretch.run;
      } else {
        stretch.run = Overlap{both, rival->author, write.author};
      }
    }
    if (stretch.furthest == nullptr || write.span.end > stretch.furthest->span.end) {
      if (!same_core) stretch.furthest_of_others = stretch.furthest;
      stretch.furthest = &write;
    } else if (!same_core &&
               (stretch.furthest_of_others == nullptr || write.span.end > stretch.furthest_of_others->span.end)) {
      stretch.furthest_of_others = &write;
    }
  }
  for (const auto& [barriers, stretch] : stretches) {
    if (too_long(stretch)) return stretch.run;
  }
  return std::nullopt;
}

}  // namespace tilecheck::device
