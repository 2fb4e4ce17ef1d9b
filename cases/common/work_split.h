// The arithmetic that every sample shares. Once a shape has passed ElementCount, no product of its dims, in elements
// or in bytes, can overflow 64 bits.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "core_split.h"
#include "exe_graph/runtime/shape.h"

namespace samples {

constexpr int64_t kMaxElements = int64_t{1} << 48;

using Dims = std::vector<int64_t>;

inline int64_t CeilDiv(int64_t value, int64_t divisor) { return value / divisor + (value % divisor != 0 ? 1 : 0); }
inline int64_t AlignUp(int64_t value, int64_t unit) { return CeilDiv(value, unit) * unit; }
inline int64_t AlignDown(int64_t value, int64_t unit) { return value / unit * unit; }

/// The dims of a shape, with a scalar taken as [1].
inline Dims DimsOf(const gert::Shape& shape) {
  Dims dims(std::max<size_t>(shape.GetDimNum(), 1), 1);
  for (size_t i = 0; i < shape.GetDimNum(); ++i) dims[i] = shape.GetDim(i);
  return dims;
}

inline void SetDims(gert::Shape& shape, const Dims& dims) {
  shape.SetDimNum(0);
  for (const int64_t dim : dims) shape.AppendDim(dim);
}

/// Nothing if a dim is negative, or if the dims other than 0 multiply to more than kMaxElements.
inline std::optional<int64_t> ElementCount(const Dims& dims) {
  int64_t product = 1;
  for (const int64_t dim : dims) {
    if (dim < 0 || dim > kMaxElements / product) return std::nullopt;
    product *= std::max<int64_t>(dim, 1);
  }
  return std::count(dims.begin(), dims.end(), 0) > 0 ? 0 : product;
}

/// The product of dims [begin, end) of a shape that has passed ElementCount.
inline int64_t Product(const Dims& dims, size_t begin, size_t end) {
  int64_t product = 1;
  for (size_t i = begin; i < end; ++i) product *= dims[i];
  return product;
}

/// `axis` counted from the front, or nothing if it is outside the rank.
inline std::optional<size_t> ResolveAxis(int64_t axis, size_t rank) {
  const auto count = static_cast<int64_t>(rank);
  if (axis < -count || axis >= count) return std::nullopt;
  return static_cast<size_t>(axis < 0 ? axis + count : axis);
}

inline bool NeedsWideIndex(int64_t elements) { return elements > std::numeric_limits<int32_t>::max(); }

/// Shares `total` among at most `cores` cores, in multiples of `granule`.
inline CoreSplit SplitAcrossCores(int64_t total, int64_t cores, int64_t granule) {
  if (total == 0) return {0, 0, 0};
  const int64_t per_core = AlignUp(CeilDiv(total, cores), granule);
  return {total, per_core, total - (CeilDiv(total, per_core) - 1) * per_core};
}

/// The block dim of a split. A launch needs one core even when there is no work.
inline uint32_t CoresUsed(const CoreSplit& split) {
  return split.total == 0 ? 1 : static_cast<uint32_t>(CeilDiv(split.total, split.per_core));
}

}  // namespace samples
