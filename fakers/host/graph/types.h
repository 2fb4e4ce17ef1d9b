// Element types and formats under CANN's names.
#pragma once

#include <atomic>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <vector>

#include "fakers/host/graph/status.h"

enum C_DataType {
#define TILECHECK_DATA_TYPE(cann, enumerator, name, value, bits) C_DT_##cann = (value),
#include "harness/model/data_types.def"
#undef TILECHECK_DATA_TYPE
  C_DT_MAX
};

enum C_Format {
#define TILECHECK_FORMAT(name, value) C_FORMAT_##name = (value),
#include "harness/model/formats.def"
#undef TILECHECK_FORMAT
  C_FORMAT_END,
  C_FORMAT_MAX = 0xff
};

namespace ge {

using char_t = char;
using float32_t = float;
using float64_t = double;
using vector_bit_t = std::vector<bool>;

constexpr int64_t SHAPE_RANGE_LOWER_LIMIT = 0;
constexpr int64_t UNKNOWN_DIM = -1;
constexpr int64_t UNKNOWN_DIM_NUM = -2;
inline const std::vector<int64_t> UNKNOWN_SHAPE{-1};
inline const std::vector<int64_t> UNKNOWN_RANK{-2};
inline const std::vector<int64_t> DUMMY_SHAPE{-3};
constexpr int32_t kDataTypeSizeBitOffset = 1000;
constexpr uint32_t kBitNumOfOneByte = 8;
constexpr uint32_t kBitThreeBytes = 24;

enum DataType {
#define TILECHECK_DATA_TYPE(cann, enumerator, name, value, bits) DT_##cann = (value),
#include "harness/model/data_types.def"
#undef TILECHECK_DATA_TYPE
  DT_MAX
};

enum Format {
#define TILECHECK_FORMAT(name, value) FORMAT_##name = (value),
#include "harness/model/formats.def"
#undef TILECHECK_FORMAT
  FORMAT_END,
  FORMAT_MAX = 0xff
};

enum UnknowShapeOpType { DEPEND_IN_SHAPE = 1, DEPEND_CONST_VALUE, DEPEND_SHAPE_RANGE, DEPEND_COMPUTE };
enum DeviceType { NPU, CPU };
enum Placement { kPlacementHost, kPlacementDevice, kPlacementEnd };

struct StringHead {
  int64_t addr;
  int64_t len;
};

struct TensorDescInfo {
  Format format_ = FORMAT_RESERVED;
  DataType dataType_ = DT_UNDEFINED;
};

/// Bytes per element; `kDataTypeSizeBitOffset` plus the bits for a type below one byte; -1 without a fixed width.
int GetSizeByDataType(DataType data_type);

/// -1 for a negative count, an unknown width or an overflow.
int64_t GetSizeInBytes(int64_t element_count, DataType data_type);

const char* GetFormatName(Format format);

// A format value has the primary format in bits 0-7, a sub-format in bits 8-23 and log2(C0) + 1 in bits 24-27.
inline int32_t GetPrimaryFormat(int32_t format) { return format & 0xff; }
inline int32_t GetSubFormat(int32_t format) { return (format >> 8) & 0xffff; }
inline int32_t GetC0Format(int32_t format) { return (format >> 24) & 0xf; }
inline bool HasSubFormat(int32_t format) { return GetSubFormat(format) != 0; }
inline bool HasC0Format(int32_t format) { return GetC0Format(format) != 0; }
inline int64_t GetC0Value(int32_t format) { return HasC0Format(format) ? int64_t{1} << (GetC0Format(format) - 1) : -1; }
inline int32_t GetFormatFromSub(int32_t primary, int32_t sub) { return (primary & 0xff) | (sub & 0xffff) << 8; }
inline int32_t GetFormatFromC0(int32_t format, int32_t c0) { return (format & 0xffffff) | (c0 & 0xf) << 24; }
inline int32_t GetFormatFromSubAndC0(int32_t primary, int32_t sub, int32_t c0) {
  return GetFormatFromC0(GetFormatFromSub(primary, sub), c0);
}

/// The element types that a `REG_OP` prototype allows.
struct TensorType {
  explicit TensorType(DataType type) : types{type} {}
  TensorType(const std::initializer_list<DataType>& allowed) : types(allowed) {}

  static TensorType ALL();
  static TensorType BasicType();
  static TensorType ComplexDataType();
  static TensorType FLOAT();
  static TensorType FloatingDataType();
  static TensorType IndexNumberType();
  static TensorType IntegerDataType();
  static TensorType NumberType();
  static TensorType OrdinaryType();
  static TensorType QuantifiedType();
  static TensorType RealNumberType();
  static TensorType SignedDataType();
  static TensorType UnaryDataType();
  static TensorType UnsignedDataType();

  std::vector<DataType> types;
};

struct ListTensorType {
  explicit ListTensorType(TensorType type) : tensor_type(std::move(type)) {}
  TensorType tensor_type;
};

/// Names the type symbols of a prototype whose common type an output takes.
class Promote {
 public:
  Promote(const std::initializer_list<const char*>& symbols) : symbols_(symbols) {}
  std::vector<const char*> Syms() const { return symbols_; }

 private:
  std::vector<const char*> symbols_;
};

}  // namespace ge
