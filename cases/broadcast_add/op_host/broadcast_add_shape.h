// NumPy's broadcasting rule.
#pragma once

#include "../../common/work_split.h"

namespace samples {

/// `dims` with ones in front, up to `rank`.
inline Dims WithRank(Dims dims, size_t rank) {
  dims.insert(dims.begin(), rank - dims.size(), 1);
  return dims;
}

/// Nothing if the shapes do not broadcast.
inline std::optional<Dims> Broadcast(const Dims& first, const Dims& second) {
  const size_t rank = std::max(first.size(), second.size());
  Dims result = WithRank(first, rank);
  const Dims other = WithRank(second, rank);
  for (size_t i = 0; i < rank; ++i) {
    if (result[i] == 1) result[i] = other[i];
    if (other[i] != 1 && other[i] != result[i]) return std::nullopt;
  }
  return result;
}

}  // namespace samples
