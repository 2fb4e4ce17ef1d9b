// Element types and memory formats, with CANN's enum values.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tilecheck {

enum class DataType : int32_t {
#define TILECHECK_DATA_TYPE(cann, enumerator, name, value, bits) enumerator = (value),
#include "harness/model/data_types.def"
#undef TILECHECK_DATA_TYPE
};

/// `kRESERVED` stands for "not given": binding a case fills it in from the OpDef.
enum class Format : int32_t {
#define TILECHECK_FORMAT(name, value) k##name = (value),
#include "harness/model/formats.def"
#undef TILECHECK_FORMAT
};

std::string ToString(DataType type);
std::string ToString(Format format);

/// Accepts any letter case, CANN's spellings (`DT_FLOAT16`, `FORMAT_ND`) and the usual aliases (`fp16`, `half`).
std::optional<DataType> FindDataType(std::string_view name);
std::optional<Format> FindFormat(std::string_view name);

/// As above, but throws InputError with the nearest known name.
DataType ParseDataType(std::string_view name);
Format ParseFormat(std::string_view name);

/// The width of one element, or 0 for types without a fixed one.
int BitsOf(DataType type);

bool IsFloating(DataType type);
bool IsUnsigned(DataType type);

/// Whether a constant of this type is a list of plain numbers. Other constants are given as bytes.
bool HasNumericElements(DataType type);

/// The rank that a format such as NCHW prescribes, if it does.
std::optional<size_t> RankOf(Format format);

/// Whether elements lie in the order of the origin shape. An OpDef's ND accepts all such formats.
bool IsPlainFormat(Format format);

}  // namespace tilecheck
