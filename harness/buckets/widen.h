// Shape generalisation: the range of shapes that one binary is compiled for. docs/buckets.md has the rules.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "harness/model/tensor.h"

namespace tilecheck {

enum class WideningRule : uint8_t {
  kBucketed,
  kUnbounded,
  kAnyRank,  ///< Falls back to kBucketed for a shape with a dim of 0 or 1.
};

constexpr int64_t kUnknownDim = -1;
constexpr int64_t kUnknownRank = -2;

/// Both bounds are inclusive.
struct DimRange {
  int64_t low = 0;
  int64_t high = kUnknownDim;  ///< kUnknownDim for no bound.

  bool Holds(int64_t dim) const { return low <= dim && (high == kUnknownDim || dim <= high); }
  bool operator==(const DimRange&) const = default;
};

struct WidenedShape {
  Dims dims{};                     ///< kUnknownDim where a dim is widened, or {kUnknownRank}.
  std::vector<DimRange> ranges{};  ///< One per dim; empty for a shape that is left alone or has any rank.

  bool IsAnyRank() const { return dims == Dims{kUnknownRank}; }
  bool Holds(const Dims& shape) const;
  bool operator==(const WidenedShape&) const = default;
};

WidenedShape Widen(const Dims& origin_shape, Format origin_format, WideningRule rule);

/// The first and last dim of every bucket, sorted.
const Dims& BucketEdges();

/// `[8..15, 64, 1024..]`, or `[any rank]`.
std::string ToString(const WidenedShape& shape);

std::string ToString(WideningRule rule);
/// Throws InputError for an unknown name.
WideningRule ParseWideningRule(std::string_view name);

}  // namespace tilecheck
