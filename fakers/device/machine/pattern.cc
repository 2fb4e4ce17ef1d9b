#include "fakers/device/machine/pattern.h"

#include <algorithm>

namespace tilecheck::device {
namespace {

int64_t ClampedProduct(int64_t one, int64_t other) {
  int64_t product = 0;
  if (__builtin_mul_overflow(one, other, &product)) return kFarthestReach;
  return std::clamp(product, -kFarthestReach, kFarthestReach);
}

}  // namespace

void Pattern::AddLoop(uint64_t count, int64_t stride) {
  const Loop loop{static_cast<int64_t>(std::min<uint64_t>(count, kFarthestReach)), stride};
  loops_[depth_++] = loop;
  row_count_ = ClampedProduct(row_count_, loop.count);
  const int64_t distance = ClampedProduct(loop.count - 1, stride);
  (distance < 0 ? hull_.begin : hull_.end) += distance;
}

Pattern Pattern::Widened(int64_t before, int64_t after) const {
  Pattern widened = *this;
  widened.begin_ -= before;
  widened.row_bytes_ += before + after;
  widened.hull_ = {hull_.begin - before, hull_.end + after};
  return widened;
}

// The loops are turned to run forwards and sorted by stride. One whose rows touch then becomes part of the row, and one
// that only continues the loop inside it becomes part of that loop.
Pattern Pattern::AsSet() const {
  std::array<Loop, kMaxCopyLoops> sorted{};
  uint32_t count = 0;
  for (uint32_t level = 0; level < depth_; ++level) {
    const Loop loop{loops_[level].count, std::abs(loops_[level].stride)};
    if (loop.stride == 0) continue;
    uint32_t place = count++;
    for (; place > 0 && sorted[place - 1].stride > loop.stride; --place) sorted[place] = sorted[place - 1];
    sorted[place] = loop;
  }
  int64_t bytes = row_bytes_;
  uint32_t level = 0;
  for (; level < count && sorted[level].stride <= bytes; ++level) {
    bytes += ClampedProduct(sorted[level].count - 1, sorted[level].stride);
  }
  Pattern set(hull_.begin, static_cast<uint64_t>(bytes));
  while (level < count) {
    Loop loop = sorted[level++];
    for (; level < count && sorted[level].stride == ClampedProduct(loop.count, loop.stride); ++level) {
      loop.count = ClampedProduct(loop.count, sorted[level].count);
    }
    set.AddLoop(static_cast<uint64_t>(loop.count), loop.stride);
  }
  return set;
}

}  // namespace tilecheck::device
