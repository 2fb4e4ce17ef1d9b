#include "harness/model/fill.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "harness/model/random.h"

namespace tilecheck {
namespace {

__extension__ using WideCount = unsigned __int128;

WideCount ValuesInRange(const Fill& fill) {
  return WideCount{static_cast<uint64_t>(fill.high) - static_cast<uint64_t>(fill.low)} + 1;
}

int64_t AboveLow(const Fill& fill, WideCount distance) {
  return static_cast<int64_t>(static_cast<uint64_t>(fill.low) + static_cast<uint64_t>(distance));
}

int64_t PieceCount(const Fill& fill, int64_t elements) {
  return fill.kind == Fill::Kind::kOffsets ? elements - 1 : elements;
}

// The seed picks a style, since a kernel goes wrong at the ends of a range more often than inside it.
int64_t ElementInRange(const Fill& fill, int64_t index) {
  enum Style : uint8_t { kAllHighest, kAllLowest, kRising, kStyles = 8 };
  switch (fill.seed % kStyles) {
    case kAllHighest: return fill.high;
    case kAllLowest: return fill.low;
    case kRising: return AboveLow(fill, static_cast<uint64_t>(index) % ValuesInRange(fill));
    default: break;
  }
  if (index <= 1) return index == 0 ? fill.high : fill.low;
  return AboveLow(fill, KeyOf(fill.seed, index) % ValuesInRange(fill));
}

// Steps from the highest value by a stride that shares no factor with the number of values, and so meets each once.
void AppendDistinct(const Fill& fill, int64_t count, Dims& elements) {
  const auto values = static_cast<uint64_t>(std::min<WideCount>(ValuesInRange(fill), UINT64_MAX));
  uint64_t stride = fill.seed % 2 == 0 ? 1 : KeyOf(fill.seed) % values;
  while (std::gcd(stride, values) != 1) ++stride;
  for (int64_t index = 0; index < count; ++index) {
    elements.push_back(AboveLow(fill, (values - 1 + WideCount{stride} * static_cast<uint64_t>(index)) % values));
  }
}

// Where piece `index` starts. Each piece has its least length, and the style says how the rest is shared out.
int64_t StartOfPiece(const Fill& fill, int64_t pieces, int64_t index) {
  enum Style : uint8_t { kEven, kAllToFirst, kAllToLast, kStyles = 8 };
  if (index == 0 || index == pieces) return index == 0 ? 0 : fill.high;
  const int64_t rest = fill.high - pieces * fill.low;
  const auto even_start = [&](int64_t piece) {
    return static_cast<int64_t>(WideCount{static_cast<uint64_t>(rest)} * static_cast<uint64_t>(piece) /
                                static_cast<uint64_t>(pieces));
  };
  const int64_t least = index * fill.low;
  switch (fill.seed % kStyles) {
    case kEven: return least + even_start(index);
    case kAllToFirst: return least + rest;
    case kAllToLast: return least;
    default: break;
  }
  // Each cut falls in a stretch of its own, so the cuts stay in order.
  const auto stretch = static_cast<uint64_t>(even_start(index + 1) - even_start(index)) + 1;
  return least + even_start(index) + static_cast<int64_t>(KeyOf(fill.seed, index) % stretch);
}

}  // namespace

int64_t GreatestInteger(DataType type) {
  switch (type) {
    case DataType::kBool: return 1;
    case DataType::kBfloat16: return int64_t{1} << 8;
    case DataType::kFloat16: return int64_t{1} << 11;
    case DataType::kFloat32: return int64_t{1} << 24;
    case DataType::kFloat64: return int64_t{1} << 53;
    default: return INT64_MAX >> std::clamp(64 - BitsOf(type) - (IsUnsigned(type) ? 1 : 0), 0, 63);
  }
}

int64_t LeastInteger(DataType type) {
  if (IsUnsigned(type) || type == DataType::kBool) return 0;
  return -GreatestInteger(type) - (IsFloating(type) ? 0 : 1);
}

std::string WhyFillDoesNotFit(const Tensor& tensor) {
  const Fill& fill = *tensor.fill;
  const std::optional<int64_t> count = ElementCount(tensor.shape);
  if (!count) return "the number of elements is not known";
  if (!HasNumericElements(tensor.dtype)) return "the elements of " + ToString(tensor.dtype) + " are no plain numbers";
  if (fill.high > GreatestInteger(tensor.dtype) || fill.low < LeastInteger(tensor.dtype)) {
    return fmt::format("{} does not hold every number from {} to {}", ToString(tensor.dtype), fill.low, fill.high);
  }
  if (CutsIntoPieces(fill.kind)) {
    const int64_t pieces = PieceCount(fill, *count);
    const bool fits =
        pieces > 0 ? fill.low >= 0 && fill.high >= 0 && fill.low <= fill.high / pieces : pieces == 0 && fill.high == 0;
    return fits ? "" : fmt::format("{} pieces of at least {} cannot add up to {}", pieces, fill.low, fill.high);
  }
  if (fill.low > fill.high) return fmt::format("no number lies from {} to {}", fill.low, fill.high);
  if (fill.kind == Fill::Kind::kRange || static_cast<uint64_t>(*count) <= ValuesInRange(fill)) return "";
  return fmt::format("{} distinct elements do not fit from {} to {}", *count, fill.low, fill.high);
}

Dims FilledElements(const Tensor& tensor, int64_t limit) {
  const Fill& fill = *tensor.fill;
  const int64_t total = ElementCount(tensor.shape).value_or(0);
  const int64_t count = std::min(total, limit);
  const auto start = [&](int64_t piece) { return StartOfPiece(fill, PieceCount(fill, total), piece); };
  Dims elements;
  elements.reserve(static_cast<size_t>(count));
  if (fill.kind == Fill::Kind::kDistinct) AppendDistinct(fill, count, elements);
  for (int64_t index = std::ssize(elements); index < count; ++index) {
    switch (fill.kind) {
      case Fill::Kind::kOffsets: elements.push_back(start(index)); break;
      case Fill::Kind::kEnds: elements.push_back(start(index + 1)); break;
      case Fill::Kind::kCounts: elements.push_back(start(index + 1) - start(index)); break;
      default: elements.push_back(ElementInRange(fill, index));
    }
  }
  return elements;
}

void SpellOutFill(Tensor& tensor) {
  SetIntegers(tensor, FilledElements(tensor, INT64_MAX));
  tensor.fill.reset();
}

}  // namespace tilecheck
