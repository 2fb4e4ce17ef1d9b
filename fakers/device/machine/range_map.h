// A value for every byte of a memory, kept by ranges, so that its size follows the pattern and not the memory.
#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <limits>
#include <map>

#include "fakers/device/machine/launch.h"

namespace tilecheck::device {

/// Each entry holds from its key up to the next key, and neighbours never have equal values.
template <class Value>
class RangeMap {
 public:
  struct Range {
    Span span;
    const Value& value;
  };

  RangeMap() : RangeMap(Value{}) {}
  explicit RangeMap(const Value& everywhere) { starts_.emplace(std::numeric_limits<int64_t>::min(), everywhere); }

  size_t RangeCount() const { return starts_.size(); }

  /// The whole range that holds this byte.
  Range At(int64_t byte) const {
    const auto next = starts_.upper_bound(byte);
    const auto entry = std::prev(next);
    return {{entry->first, next == starts_.end() ? std::numeric_limits<int64_t>::max() : next->first}, entry->second};
  }

  /// Calls `visit` with each range's part of `span` and its value, in order. It must not change the map.
  template <class Visit>
  void ForEach(Span span, const Visit& visit) const {
    for (auto entry = std::prev(starts_.upper_bound(span.begin)); span.begin < span.end;) {
      const Value& value = (entry++)->second;
      const int64_t end = entry == starts_.end() ? span.end : std::min(span.end, entry->first);
      visit(Span{span.begin, end}, value);
      span.begin = end;
    }
  }

  template <class Test>
  bool AnyOf(Span span, const Test& test) const {
    if (span.Size() <= 0) return false;
    for (auto entry = std::prev(starts_.upper_bound(span.begin)); entry != starts_.end() && entry->first < span.end;
         ++entry) {
      if (test(entry->second)) return true;
    }
    return false;
  }

  /// `value` must not refer to one in the map.
  void Assign(Span span, const Value& value) {
    if (span.Size() <= 0) return;
    auto after = starts_.upper_bound(span.begin);
    auto first = std::prev(after);
    // First the range after the span gets an entry of its own, and the entries inside the span go.
    auto last = first;
    while (after != starts_.end() && after->first < span.end) last = after++;
    if (last == first && first->second == value) return;
    if ((after == starts_.end() || after->first > span.end) && !(last->second == value)) {
      after = starts_.emplace_hint(after, span.end, last->second);
    }
    starts_.erase(std::next(first), after);
    if (after != starts_.end() && after->first == span.end && after->second == value) after = starts_.erase(after);

    if (first->first < span.begin) {
      if (!(first->second == value)) starts_.emplace_hint(after, span.begin, value);
    } else if (first != starts_.begin() && std::prev(first)->second == value) {
      starts_.erase(first);
    } else {
      first->second = value;
    }
  }

 private:
  std::map<int64_t, Value> starts_;
};

}  // namespace tilecheck::device
