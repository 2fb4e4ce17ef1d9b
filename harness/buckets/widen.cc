#include "harness/buckets/widen.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <span>

#include "harness/model/enum_names.h"

namespace tilecheck {
namespace {

// Where each bucket starts. The last has no end.
constexpr int64_t kBatchStarts[] = {1, 2, 4, 8, 16, 32};
constexpr int64_t kGeneralStarts[] = {1, 4, 16, 32, 64, 128, 192, 256, 512, 768, 1024};

constexpr std::string_view kRuleNames[] = {"bucketed", "unbounded", "any-rank"};

DimRange BucketOf(int64_t dim, std::span<const int64_t> starts) {
  const auto next = std::ranges::upper_bound(starts, dim);
  return {*(next - 1), next == starts.end() ? kUnknownDim : *next - 1};
}

DimRange RangeOf(int64_t dim, char letter, WideningRule rule) {
  if (dim == 0 || dim == 1) return {dim, dim};
  if (dim < 0 || rule == WideningRule::kUnbounded) return {0, kUnknownDim};
  if (letter == 'C') return {dim, dim};
  return letter == 'N' ? BucketOf(dim, kBatchStarts) : BucketOf(dim, kGeneralStarts);
}

}  // namespace

bool WidenedShape::Holds(const Dims& shape) const {
  if (IsAnyRank()) return true;
  return ranges.empty() ? shape == dims : std::ranges::equal(ranges, shape, &DimRange::Holds);
}

WidenedShape Widen(const Dims& origin_shape, Format origin_format, WideningRule rule) {
  WidenedShape widened{.dims = origin_shape};
  if (origin_shape.empty() || origin_shape == Dims{1} || widened.IsAnyRank()) return widened;
  const auto is_fixed = [](int64_t dim) { return dim == 0 || dim == 1; };
  if (rule == WideningRule::kAnyRank && std::ranges::none_of(origin_shape, is_fixed)) return {.dims = {kUnknownRank}};
  const std::string letters = ToString(origin_format);
  const bool lettered = origin_format != Format::kND && letters.size() == origin_shape.size();
  for (size_t i = 0; i < origin_shape.size(); ++i) {
    const DimRange& range = widened.ranges.emplace_back(RangeOf(origin_shape[i], lettered ? letters[i] : ' ', rule));
    if (range.low != range.high) widened.dims[i] = kUnknownDim;
  }
  return widened;
}

const Dims& BucketEdges() {
  static const Dims kEdges = [] {
    std::set<int64_t> edges;
    for (const auto starts : {std::span<const int64_t>(kBatchStarts), std::span<const int64_t>(kGeneralStarts)}) {
      for (const int64_t start : starts.subspan(1)) edges.insert({start - 1, start});
    }
    return Dims(edges.begin(), edges.end());
  }();
  return kEdges;
}

std::string ToString(const WidenedShape& shape) {
  if (shape.IsAnyRank()) return "[any rank]";
  std::vector<std::string> dims;
  for (size_t i = 0; i < shape.dims.size(); ++i) {
    if (shape.dims[i] != kUnknownDim || shape.ranges.empty()) {
      dims.push_back(std::to_string(shape.dims[i]));
      continue;
    }
    const auto [low, high] = shape.ranges[i];
    dims.push_back(fmt::format("{}..{}", low, high == kUnknownDim ? "" : std::to_string(high)));
  }
  return fmt::format("[{}]", fmt::join(dims, ", "));
}

std::string ToString(WideningRule rule) { return NameOfEnum(rule, kRuleNames); }

WideningRule ParseWideningRule(std::string_view name) { return ParseEnum<WideningRule>("rule", name, kRuleNames); }

}  // namespace tilecheck
