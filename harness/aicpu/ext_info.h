// The ext info of an AICPU task: a packed run of records, each a type, a length and a payload. See docs/launch.md.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "harness/model/tensor.h"

namespace tilecheck {

constexpr size_t kMaxAicpuRank = 8;

/// With CANN's values. Any other value may occur too.
enum class RecordType : int32_t {
  kShapeClass = 0,
  kInputShapes = 1,
  kOutputShapes = 2,
  kAddressUpdate = 3,
  kRunIdentity = 5,
  kBitmap = 6,
  kPlacement = 7,
  kAsyncWait = 8,
  kWorkspace = 11,
};

/// What the shapes of an operator's outputs depend on. With CANN's values.
enum class ShapeClass : uint8_t { kInputShapes = 1, kConstantValues, kRange, kCompute };

struct ShapeEntry {
  DataType dtype = DataType::kFloat32;
  Dims dims{};

  bool operator==(const ShapeEntry&) const = default;
};

/// The type decides which one of the other members is used.
struct ExtRecord {
  RecordType type{};
  std::vector<uint64_t> fields{};    ///< As FieldsOf(type) lists them.
  std::vector<ShapeEntry> shapes{};  ///< For input and output shapes.
  Bytes payload{};                   ///< For a type that the runtime skips.

  bool operator==(const ExtRecord&) const = default;
};

struct RecordField {
  std::string_view name;
  size_t bytes;
};

/// The fields of a record of fixed length; empty for the other types.
std::span<const RecordField> FieldsOf(RecordType type);
bool HoldsShapes(RecordType type);
/// "input_shapes", or "unknown".
std::string ToString(RecordType type);

/// What the records must agree with, as far as it is known.
struct ExtInfoExpectation {
  std::optional<size_t> inputs{};
  std::optional<size_t> outputs{};
  std::optional<ShapeClass> shape_class{};
};

/// With the record's head.
size_t EncodedSize(const ExtRecord& record);

/// Throws InputError for a rank above kMaxAicpuRank, and for whatever else would not read back.
Bytes EncodeExtInfo(const std::vector<ExtRecord>& records);

/// Never reads outside `bytes`. Throws InputError that starts with `offset N:`, the start of the faulty record.
std::vector<ExtRecord> DecodeExtInfo(std::span<const uint8_t> bytes, const ExtInfoExpectation& expected = {});

/// The record's contents in words: `float16[2, 3], int64[]`, or `placement=0x20 (host only)`.
std::string Explain(const ExtRecord& record);

}  // namespace tilecheck
