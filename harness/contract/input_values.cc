#include "harness/contract/input_values.h"

#include <algorithm>

#include "harness/model/fill.h"

namespace tilecheck::contracts {
namespace {

// A fill of another kind than the contract's is compared element by element, up to this many.
constexpr int64_t kMaxComparedElements = int64_t{1} << 20;

std::optional<Interval> ExtentOfPieces(const Dims& elements, Fill::Kind kind) {
  const bool are_offsets = kind == Fill::Kind::kOffsets;
  if (are_offsets && (elements.empty() || elements.front() != 0)) return std::nullopt;
  int64_t shortest = INT64_MAX;
  int64_t total = 0;
  for (size_t i = are_offsets ? 1 : 0; i < elements.size(); ++i) {
    if (elements[i] < 0) return std::nullopt;
    const int64_t length = kind == Fill::Kind::kCounts ? elements[i] : elements[i] - total;
    if (length < 0 || __builtin_add_overflow(total, length, &total)) return std::nullopt;
    shortest = std::min(shortest, length);
  }
  return Interval{shortest, total};
}

std::optional<Interval> ExtentOfRange(Dims elements, Fill::Kind kind) {
  if (elements.empty()) return Interval{INT64_MAX, INT64_MIN};
  if (kind == Fill::Kind::kDistinct) {
    std::ranges::sort(elements);
    if (std::ranges::adjacent_find(elements) != elements.end()) return std::nullopt;
  }
  const auto [least, greatest] = std::ranges::minmax(elements);
  return Interval{least, greatest};
}

}  // namespace

std::optional<size_t> SpelledOutCount(const Tensor& tensor) {
  if (!tensor.value || !HasNumericElements(tensor.dtype)) return std::nullopt;
  return tensor.value->size() * 8 / static_cast<size_t>(BitsOf(tensor.dtype));
}

std::optional<Interval> ExtentOfContents(const Tensor& tensor, Fill::Kind kind) {
  if (!tensor.value) {
    const Fill& fill = *tensor.fill;
    if (!WhyFillDoesNotFit(tensor).empty()) return std::nullopt;
    const bool is_of_kind = fill.kind == kind || (fill.kind == Fill::Kind::kDistinct && kind == Fill::Kind::kRange);
    if (is_of_kind) return Interval{fill.low, fill.high};
    if (ElementCount(tensor.shape) > kMaxComparedElements) return std::nullopt;
  }
  Dims elements = tensor.value ? IntegersOf(tensor) : FilledElements(tensor, kMaxComparedElements);
  return CutsIntoPieces(kind) ? ExtentOfPieces(elements, kind) : ExtentOfRange(std::move(elements), kind);
}

}  // namespace tilecheck::contracts
