// One tensor of a case: its description, and its contents if it is a constant.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "harness/model/data_type.h"
#include "harness/model/fields.h"

namespace tilecheck {

using Dims = std::vector<int64_t>;
using Bytes = std::vector<uint8_t>;

/// The most dims that a CANN shape holds.
constexpr size_t kMaxRank = 25;

/// How a non-contiguous tensor lies in its storage, in elements.
struct View {
  Dims strides;
  int64_t offset = 0;

  bool operator==(const View&) const = default;
  TILECHECK_FIELDS(strides, offset)
};

/// The contents of an integer input, as a rule that gives each element. It takes no memory, however large the tensor.
struct Fill {
  enum class Kind : uint8_t { kRange, kDistinct, kOffsets, kEnds, kCounts };
  Kind kind = Kind::kRange;
  int64_t low = 0;   ///< The least element, or the least length of a piece.
  int64_t high = 0;  ///< The greatest element, or the total of the pieces.
  uint64_t seed = 0;

  bool operator==(const Fill&) const = default;
  TILECHECK_FIELDS(kind, low, high, seed)
};

struct Tensor {
  Dims shape{};  ///< The storage shape.
  DataType dtype = DataType::kUndefined;
  Format format = Format::kRESERVED;
  std::optional<Dims> origin_shape{};     ///< Defaults to `shape`.
  std::optional<Format> origin_format{};  ///< Defaults to `format`.
  std::string expand_dims{};              ///< A '1' for each dim that the storage format inserts, such as "1100".
  std::optional<Bytes> value{};           ///< The contents of a constant.
  std::optional<View> view{};
  bool infer_shape = false;    ///< An output whose shape is left to InferShape.
  bool is_null = false;        ///< An output that keeps its slot but does not exist.
  std::optional<Fill> fill{};  ///< In place of `value`, for an input that lies on the device.

  const Dims& OriginShape() const { return origin_shape ? *origin_shape : shape; }
  Format OriginFormat() const { return origin_format.value_or(format); }

  bool operator==(const Tensor&) const = default;
  TILECHECK_FIELDS(shape, dtype, format, origin_shape, origin_format, expand_dims, value, view, infer_shape, is_null,
                   fill)
};

/// The product of the dims, or nothing if one is negative or the product overflows.
std::optional<int64_t> ElementCount(const Dims& shape);

/// The size of the contents, or nothing if it cannot be computed.
std::optional<int64_t> ByteSize(const Tensor& tensor);

/// One element of a constant or of tiling data.
using Number = std::variant<int64_t, uint64_t, double>;

/// Element access for types with HasNumericElements. Storing converts as a C++ cast would, but never traps.
Number LoadElement(std::span<const uint8_t> bytes, DataType type, size_t index);
void StoreElement(std::span<uint8_t> bytes, DataType type, size_t index, Number value);

/// The number as an integer, saturating floats.
int64_t ToInteger(Number value);
double ToDouble(Number value);

/// The elements of an integer constant; empty if the tensor has no value.
Dims IntegersOf(const Tensor& tensor);

/// Makes `tensor` a constant with these elements. Its shape is left as it is.
void SetIntegers(Tensor& tensor, const Dims& elements);

/// `float16[4, 1000]`, with the format and a short constant's elements where they matter.
std::string ToString(const Tensor& tensor);

}  // namespace tilecheck
