// The bytes that one operand of an instruction covers: a row, repeated by a nest of loops.
#pragma once

#include <array>
#include <cstdint>

#include "fakers/device/machine/calls.h"
#include "fakers/device/machine/launch.h"

namespace tilecheck::device {

/// The counts and strides of a wrong plan can be anything. No memory is this large, and sums of a few do not overflow.
constexpr int64_t kFarthestReach = int64_t{1} << 56;

class Pattern {
 public:
  struct Loop {
    int64_t count;
    int64_t stride;  ///< From start to start, in bytes.
  };

  Pattern() : Pattern(0, 0) {}
  Pattern(int64_t begin, uint64_t row_bytes)
      : begin_(begin), row_bytes_(static_cast<int64_t>(std::min<uint64_t>(row_bytes, kFarthestReach))) {
    hull_ = {begin_, begin_ + row_bytes_};
  }

  /// Adds an outer loop. `count` must be positive.
  Pattern& Repeat(uint64_t count, int64_t stride) {
    if (count != 1) AddLoop(count, stride);
    return *this;
  }

  int64_t RowBytes() const { return row_bytes_; }
  int64_t RowCount() const { return row_count_; }
  uint32_t Depth() const { return depth_; }
  const Loop& LoopAt(uint32_t level) const { return loops_[level]; }

  /// From the lowest byte to the highest.
  Span Hull() const { return hull_; }

  /// The rows are numbered with the innermost loop running fastest.
  Span Row(int64_t number) const {
    int64_t begin = begin_;
    for (uint32_t level = 0; level + 1 < depth_; number /= loops_[level++].count) {
      begin += number % loops_[level].count * loops_[level].stride;
    }
    if (depth_ != 0) begin += number * loops_[depth_ - 1].stride;
    return {begin, begin + row_bytes_};
  }

  /// With so many more bytes at both ends of each row.
  Pattern Widened(int64_t before, int64_t after) const;

  /// The same bytes in as few rows as its loops allow, with positive strides that grow outwards.
  Pattern AsSet() const;

  /// Visits the rows of AsSet().
  template <class Visit>
  void ForEachSpan(const Visit& visit) const {
    if (depth_ == 0) return visit(hull_);
    const Pattern set = AsSet();
    for (int64_t row = 0; row < set.row_count_; ++row) visit(set.Row(row));
  }

 private:
  void AddLoop(uint64_t count, int64_t stride);

  int64_t begin_;
  int64_t row_bytes_;
  int64_t row_count_ = 1;
  Span hull_;
  uint32_t depth_ = 0;
  std::array<Loop, kMaxCopyLoops> loops_;  // Those past `depth_` are left unset, since most patterns have none.
};

}  // namespace tilecheck::device
