// What the writes of all cores to one region show together: gaps, and bytes with two writers.
#pragma once

#include <optional>
#include <vector>

#include "fakers/device/machine/access_log.h"

namespace tilecheck::device {

struct Gap {
  Span first;               ///< The first run of bytes that nothing wrote.
  int64_t total_bytes = 0;  ///< Of all such runs.
  /// The write that ends where that run starts, or else the one that follows it. Nothing if there is no write at all.
  std::optional<Author> neighbour;
};

/// The unwritten part of the first `bytes` bytes, if there is one. `writes` must be sorted by their start.
std::optional<Gap> FindGap(const std::vector<LoggedSpan>& writes, int64_t bytes);

struct Overlap {
  Span span;
  Author first;
  Author second;
};

/// The first run of more than `tolerated` bytes that two cores write between the same two barriers. Atomic and
/// uncertain writes do not count. `writes` must be sorted by their start.
std::optional<Overlap> FindOverlap(const std::vector<LoggedSpan>& writes, int64_t tolerated);

void SortByStart(std::vector<LoggedSpan>& spans);

}  // namespace tilecheck::device
