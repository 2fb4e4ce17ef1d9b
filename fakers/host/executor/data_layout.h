// Names the bytes of tiling data from what the operator was seen to put there.
#pragma once

#include <string>
#include <vector>

#include "harness/model/plan.h"

namespace tilecheck {

/// A struct, or one field, that the operator wrote at an address.
struct Placement {
  uintptr_t address = 0;
  size_t size = 0;
  const void* marker = nullptr;  ///< A struct's `probe::type_marker`; null for a field.
  FieldLayout field{};           ///< Its name is empty for a bare number.
};

/// The fields of `size` bytes at `data`, by offset. Where placements overlap, the last counts. A bare number is named
/// after its offset, as `at_8`. Bytes that nothing explains become an int64 array `words` and the odd bytes `tail`.
std::vector<FieldLayout> LayOut(const std::vector<Placement>& placements, const void* data, size_t size);

/// LayOut, which remembers its last answer: an operator mostly lays its data out as it did the time before.
class LayoutMemo {
 public:
  const std::vector<FieldLayout>& LayOut(const std::vector<Placement>& placements, const void* data, size_t size);

 private:
  std::vector<Placement> placements_;
  const void* data_ = nullptr;
  size_t size_ = 0;
  std::vector<FieldLayout> layout_;
};

}  // namespace tilecheck
