// Keeps an operator that loops over elements from spending a whole search on a few huge tensors.
#pragma once

#include "fuzzers/generation/generator_context.h"

namespace tilecheck {

/// A run that takes as long as this many ordinary ones is slow.
constexpr uint64_t kSlowCost = 30;

/// A case with more tensors than this is slow to make and to run.
constexpr size_t kManyTensors = 32;

size_t TensorsIn(const Case& test_case);

/// The width of the largest element count or other number in the case.
int SizeBits(const Case& test_case);

/// After a slow run, cases stay well below its size until quick ones have had twice as much time. It holds no pointers,
/// so processes can share it.
class Pace {
 public:
  /// `cost` is the run's time, in ordinary runs.
  void Observe(const Case& test_case, uint64_t cost);

  /// The most bits that a number or an element count may have now.
  int MaxSizeBits() const { return runs_owed_ > 0 ? quick_bits_ : kMaxSizeBits; }
  bool Allows(const Case& test_case) const;

 private:
  uint64_t runs_owed_ = 0;
  int quick_bits_ = kMaxSizeBits;
};

}  // namespace tilecheck
