// The shapes of y[..., M, N] = a[..., M, K] * b[K, N].
#pragma once

#include "../../common/work_split.h"

namespace samples {

/// Nothing unless the shapes multiply, and they and the result all pass ElementCount.
inline std::optional<Dims> ProductDims(const Dims& a, const Dims& b, bool transpose_b) {
  if (a.size() < 2 || b.size() != 2 || a.back() != b[transpose_b ? 1 : 0]) return std::nullopt;
  Dims y = a;
  y.back() = b[transpose_b ? 0 : 1];
  if (!ElementCount(a) || !ElementCount(b) || !ElementCount(y)) return std::nullopt;
  return y;
}

}  // namespace samples
