#include "harness/model/data_type.h"

#include <algorithm>
#include <array>

#include "harness/model/error.h"
#include "harness/model/names.h"

namespace tilecheck {
namespace {

struct TypeRow {
  std::string_view name;
  std::string_view cann_name;
  DataType type;
};

constexpr TypeRow kTypes[] = {
#define TILECHECK_DATA_TYPE(cann, enumerator, name, value, bits) {name, #cann, DataType::enumerator},
#include "harness/model/data_types.def"
#undef TILECHECK_DATA_TYPE
};

constexpr std::pair<std::string_view, DataType> kAliases[] = {{"fp16", DataType::kFloat16},
                                                              {"half", DataType::kFloat16},
                                                              {"fp32", DataType::kFloat32},
                                                              {"fp64", DataType::kFloat64}};

struct FormatRow {
  std::string_view name;
  Format format;
};

constexpr FormatRow kFormats[] = {
#define TILECHECK_FORMAT(name, value) {#name, Format::k##name},
#include "harness/model/formats.def"
#undef TILECHECK_FORMAT
};

constexpr auto kBits = [] {
  std::array<int, 64> table{};
#define TILECHECK_DATA_TYPE(cann, enumerator, name, value, bits) table[value] = (bits);
#include "harness/model/data_types.def"
#undef TILECHECK_DATA_TYPE
  return table;
}();

std::string Normalise(std::string_view name, std::string_view prefix) {
  std::string lower = Lowercase(Trim(name));
  if (lower.starts_with("ge::")) lower.erase(0, 4);
  if (lower.starts_with(prefix)) lower.erase(0, prefix.size());
  return lower;
}

template <class T>
bool OneOf(T value, std::initializer_list<T> values) {
  return std::ranges::find(values, value) != values.end();
}

}  // namespace

std::string ToString(DataType type) {
  const auto* row = std::ranges::find(kTypes, type, &TypeRow::type);
  return row == std::end(kTypes) ? "undefined" : std::string(row->name);
}

std::string ToString(Format format) {
  const auto* row = std::ranges::find(kFormats, format, &FormatRow::format);
  return row == std::end(kFormats) ? "RESERVED" : std::string(row->name);
}

std::optional<DataType> FindDataType(std::string_view name) {
  const std::string wanted = Normalise(name, "dt_");
  for (const TypeRow& row : kTypes) {
    if (wanted == row.name || wanted == Lowercase(row.cann_name)) return row.type;
  }
  for (const auto& [alias, type] : kAliases) {
    if (wanted == alias) return type;
  }
  return std::nullopt;
}

std::optional<Format> FindFormat(std::string_view name) {
  const std::string wanted = Normalise(name, "format_");
  if (wanted == "nz") return Format::kFRACTAL_NZ;
  for (const FormatRow& row : kFormats) {
    if (wanted == Lowercase(row.name)) return row.format;
  }
  return std::nullopt;
}

DataType ParseDataType(std::string_view name) {
  if (const auto type = FindDataType(name)) return *type;
  throw InputError(UnknownName("dtype", name, NamesOf(kTypes)));
}

Format ParseFormat(std::string_view name) {
  if (const auto format = FindFormat(name)) return *format;
  throw InputError(UnknownName("format", name, NamesOf(kFormats)));
}

int BitsOf(DataType type) {
  const auto index = static_cast<size_t>(type);
  return index < kBits.size() ? kBits[index] : 0;
}

bool IsFloating(DataType type) {
  using enum DataType;
  return OneOf(type, {kFloat16, kBfloat16, kFloat32, kFloat64});
}

bool IsUnsigned(DataType type) {
  using enum DataType;
  return OneOf(type, {kBool, kUint8, kUint16, kUint32, kUint64});
}

bool HasNumericElements(DataType type) {
  using enum DataType;
  return OneOf(type, {kInt64, kInt32, kInt16, kInt8}) || IsFloating(type) || IsUnsigned(type);
}

std::optional<size_t> RankOf(Format format) {
  using enum Format;
  if (OneOf(format, {kNC, kCN})) return 2;
  if (format == kNCL) return 3;
  if (OneOf(format, {kNCHW, kNHWC, kHWCN, kCHWN, kFRACTAL_Z})) return 4;
  if (OneOf(format, {kNCDHW, kNDHWC, kDHWCN, kDHWNC, kNC1HWC0})) return 5;
  if (format == kNDC1HWC0) return 6;
  return std::nullopt;
}

bool IsPlainFormat(Format format) {
  using enum Format;
  return OneOf(format, {kND, kNCHW, kNHWC, kHWCN, kCHWN, kNCDHW, kNDHWC, kDHWCN, kDHWNC, kNCL, kNC, kCN});
}

}  // namespace tilecheck
