#include "harness/model/tensor.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

#include "harness/model/fill.h"
#include "harness/model/half_float.h"

namespace tilecheck {

std::optional<int64_t> ElementCount(const Dims& shape) {
  int64_t count = 1;
  bool overflow = false;
  bool empty = false;
  for (const int64_t dim : shape) {
    if (dim < 0) return std::nullopt;
    empty |= dim == 0;
    overflow |= __builtin_mul_overflow(count, dim, &count);
  }
  if (overflow && !empty) return std::nullopt;
  return count;
}

std::optional<int64_t> ByteSize(const Tensor& tensor) {
  const auto count = ElementCount(tensor.shape);
  int64_t bits = 0;
  if (!count || __builtin_mul_overflow(*count, int64_t{BitsOf(tensor.dtype)}, &bits)) return std::nullopt;
  return bits / 8 + (bits % 8 != 0 ? 1 : 0);
}

Number LoadElement(std::span<const uint8_t> bytes, DataType type, size_t index) {
  const int bits = BitsOf(type);
  const size_t width = static_cast<size_t>(bits) / 8;
  uint64_t raw = 0;
  std::memcpy(&raw, bytes.data() + index * width, width);
  switch (type) {
    case DataType::kFloat16: return double{HalfToFloat(static_cast<uint16_t>(raw))};
    case DataType::kBfloat16: return double{Bfloat16ToFloat(static_cast<uint16_t>(raw))};
    case DataType::kFloat32: return double{std::bit_cast<float>(static_cast<uint32_t>(raw))};
    case DataType::kFloat64: return std::bit_cast<double>(raw);
    default: break;
  }
  if (IsUnsigned(type)) return raw;
  return static_cast<int64_t>(raw << (64 - bits)) >> (64 - bits);
}

void StoreElement(std::span<uint8_t> bytes, DataType type, size_t index, Number value) {
  uint64_t raw = 0;
  switch (type) {
    case DataType::kFloat16: raw = FloatToHalf(static_cast<float>(ToDouble(value))); break;
    case DataType::kBfloat16: raw = FloatToBfloat16(static_cast<float>(ToDouble(value))); break;
    case DataType::kFloat32: raw = std::bit_cast<uint32_t>(static_cast<float>(ToDouble(value))); break;
    case DataType::kFloat64: raw = std::bit_cast<uint64_t>(ToDouble(value)); break;
    case DataType::kBool: raw = ToInteger(value) != 0 ? 1 : 0; break;
    default: raw = static_cast<uint64_t>(ToInteger(value));
  }
  const size_t width = static_cast<size_t>(BitsOf(type)) / 8;
  std::memcpy(bytes.data() + index * width, &raw, width);
}

int64_t ToInteger(Number value) {
  if (const auto* real = std::get_if<double>(&value)) {
    return std::isnan(*real) ? 0 : static_cast<int64_t>(std::clamp(*real, -0x1p63, 0x1p63 - 1024));
  }
  return std::visit([](auto number) { return static_cast<int64_t>(number); }, value);
}

double ToDouble(Number value) {
  return std::visit([](auto number) { return static_cast<double>(number); }, value);
}

Dims IntegersOf(const Tensor& tensor) {
  if (!tensor.value || !HasNumericElements(tensor.dtype)) return {};
  Dims elements(tensor.value->size() * 8 / static_cast<size_t>(BitsOf(tensor.dtype)));
  for (size_t i = 0; i < elements.size(); ++i) elements[i] = ToInteger(LoadElement(*tensor.value, tensor.dtype, i));
  return elements;
}

void SetIntegers(Tensor& tensor, const Dims& elements) {
  Bytes& bytes = tensor.value.emplace((elements.size() * static_cast<size_t>(BitsOf(tensor.dtype)) + 7) / 8);
  if (!HasNumericElements(tensor.dtype)) return;
  for (size_t i = 0; i < elements.size(); ++i) StoreElement(bytes, tensor.dtype, i, elements[i]);
}

std::string ToString(const Tensor& tensor) {
  if (tensor.is_null) return "null";
  std::string text = fmt::format("{}[{}]", tensor.dtype == DataType::kUndefined ? "" : ToString(tensor.dtype),
                                 tensor.infer_shape ? "?" : fmt::format("{}", fmt::join(tensor.shape, ", ")));
  if (tensor.format != Format::kND && tensor.format != Format::kRESERVED) text += " " + ToString(tensor.format);
  constexpr size_t kShown = 16;
  if (tensor.fill && WhyFillDoesNotFit(tensor).empty()) {
    return fmt::format("{} {{{}{}}}", text, fmt::join(FilledElements(tensor, kShown), ", "),
                       ElementCount(tensor.shape) > int64_t{kShown} ? ", ..." : "");
  }
  if (!tensor.value || !HasNumericElements(tensor.dtype)) return text;
  const size_t count = IntegersOf(tensor).size();
  std::vector<std::string> elements;
  elements.reserve(kShown);
  for (size_t i = 0; i < std::min(count, kShown); ++i) {
    elements.push_back(
        std::visit([](auto number) { return fmt::format("{}", number); }, LoadElement(*tensor.value, tensor.dtype, i)));
  }
  return fmt::format("{} {{{}{}}}", text, fmt::join(elements, ", "), count > kShown ? ", ..." : "");
}

}  // namespace tilecheck
