// Attribute values of every type that a CANN node can carry.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "harness/model/tensor.h"

namespace tilecheck {

using AttrValue =
    std::variant<bool, int64_t, float, std::string, DataType, Tensor, std::vector<bool>, std::vector<int64_t>,
                 std::vector<float>, std::vector<std::string>, std::vector<DataType>, std::vector<std::vector<int64_t>>,
                 std::vector<std::vector<float>>>;

/// In the order of AttrValue's alternatives.
enum class AttrType : uint8_t {
  kBool,
  kInt,
  kFloat,
  kString,
  kDataType,
  kTensor,
  kListBool,
  kListInt,
  kListFloat,
  kListString,
  kListDataType,
  kListListInt,
  kListListFloat,
};

/// As ==, but a NaN equals a NaN, so that every case equals itself.
bool SameValue(const AttrValue& left, const AttrValue& right);

struct Attribute {
  std::string name;
  AttrValue value;

  bool operator==(const Attribute& other) const { return name == other.name && SameValue(value, other.value); }
  TILECHECK_FIELDS(name, value)
};

inline AttrType TypeOf(const AttrValue& value) { return static_cast<AttrType>(value.index()); }

/// The name used in case files, such as "list_int".
std::string ToString(AttrType type);

/// Throws InputError for an unknown name.
AttrType ParseAttrType(std::string_view name);

/// False, 0, "" or an empty list.
AttrValue ZeroOf(AttrType type);

/// The value as `type` where nothing is lost or guessed: 2 as a float, "nan" as a float, "float16" as a dtype or as
/// its enum value, and an empty list as any list.
std::optional<AttrValue> Convert(const AttrValue& value, AttrType type);

std::string ToString(const AttrValue& value);

}  // namespace tilecheck
