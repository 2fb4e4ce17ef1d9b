#include "harness/buckets/corners.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "harness/buckets/compile_cache.h"

namespace tilecheck {
namespace {

constexpr size_t kMaxGroupsInFull = 4;

// What each dim's value becomes.
using Move = std::map<int64_t, int64_t>;

bool CanMove(const Tensor& tensor) { return !tensor.value && !tensor.view && !tensor.origin_shape; }

// The range that suits every dim of a value. A dim that is fixed anywhere is fixed everywhere.
std::map<int64_t, DimRange> RangesByValue(const Case& bound_case, const OpSignature& signature) {
  const std::vector<WidenedShape> shapes = WidenInputs(bound_case, signature, WideningRule::kBucketed);
  std::map<int64_t, DimRange> ranges;
  size_t flat = 0;
  ForEachTensor(bound_case.inputs, [&](const Tensor& tensor) {
    const WidenedShape& shape = shapes[flat++];
    if (!CanMove(tensor)) return;
    for (size_t i = 0; i < tensor.shape.size(); ++i) {
      const int64_t dim = tensor.shape[i];
      DimRange own = shape.ranges.empty() ? DimRange{dim, dim} : shape.ranges[i];
      if (own.high == kUnknownDim) own.high = std::max(dim, kOpenBucketEnd);
      DimRange& shared = ranges.try_emplace(dim, own).first->second;
      shared = {std::max(shared.low, own.low), std::min(shared.high, own.high)};
    }
  });
  std::erase_if(ranges, [](const auto& entry) { return entry.second.low == entry.second.high; });
  return ranges;
}

std::set<Move> Moves(const std::map<int64_t, DimRange>& ranges) {
  Move unmoved;
  for (const auto& [dim, range] : ranges) unmoved[dim] = dim;
  const auto with = [](Move move, int64_t dim, int64_t value) {
    move[dim] = value;
    return move;
  };
  std::set<Move> moves = {unmoved};
  Move low = unmoved;
  Move high = unmoved;
  for (const auto& [dim, range] : ranges) {
    low[dim] = range.low;
    high[dim] = range.high;
    const std::set<Move> bases = ranges.size() <= kMaxGroupsInFull ? std::exchange(moves, {}) : std::set{unmoved};
    for (const Move& base : bases) moves.insert({with(base, dim, range.low), with(base, dim, range.high)});
  }
  moves.insert({low, high});
  moves.erase(unmoved);
  return moves;
}

}  // namespace

std::vector<Case> BucketCorners(const Case& bound_case, const OpSignature& signature) {
  std::vector<Case> corners;
  for (const Move& move : Moves(RangesByValue(bound_case, signature))) {
    Case& corner = corners.emplace_back(bound_case);
    corner.name = fmt::format("{}_corner_{}", bound_case.name, corners.size());
    const auto apply = [&](Tensor& tensor) {
      if (!CanMove(tensor)) return;
      for (int64_t& dim : tensor.shape) dim = move.contains(dim) ? move.at(dim) : dim;
    };
    ForEachTensor(corner.inputs, apply);
    ForEachTensor(corner.outputs, [&](Tensor& tensor) {
      if (!signature.has_infer_shape || tensor.is_null) return apply(tensor);
      tensor = {.dtype = tensor.dtype, .format = tensor.format, .infer_shape = true};
    });
  }
  return corners;
}

}  // namespace tilecheck
