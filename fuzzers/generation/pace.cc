#include "fuzzers/generation/pace.h"

#include <algorithm>
#include <bit>

namespace tilecheck {

size_t TensorsIn(const Case& test_case) { return TensorCount(test_case.inputs) + TensorCount(test_case.outputs); }

int SizeBits(const Case& test_case) {
  uint64_t largest = 0;
  for (const NumberList& list : NumberListsOf(test_case)) {
    for (const int64_t value : list.values) largest |= static_cast<uint64_t>(value < 0 ? ~value : value);
    if (list.IsShape()) largest |= static_cast<uint64_t>(ElementCount(list.values).value_or(INT64_MAX));
  }
  return static_cast<int>(std::bit_width(largest));
}

void Pace::Observe(const Case& test_case, uint64_t cost) {
  constexpr uint64_t kMaxRunsOwed = 20000;
  constexpr int kMinSizeBits = 12;
  constexpr int kBitsBelowSlow = 3;
  if (cost < kSlowCost) {
    if (runs_owed_ > 0) --runs_owed_;
    return;
  }
  // A case of many tensors is slow for that reason, whatever its sizes.
  const int bits = TensorsIn(test_case) > kManyTensors ? kMaxSizeBits : SizeBits(test_case) - kBitsBelowSlow;
  quick_bits_ = std::clamp(bits, kMinSizeBits, MaxSizeBits());
  runs_owed_ = std::min(runs_owed_ + 2 * cost, kMaxRunsOwed);
}

bool Pace::Allows(const Case& test_case) const {
  if (runs_owed_ == 0) return true;
  return TensorsIn(test_case) <= kManyTensors && (quick_bits_ == kMaxSizeBits || SizeBits(test_case) <= quick_bits_);
}

}  // namespace tilecheck
