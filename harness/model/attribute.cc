#include "harness/model/attribute.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "harness/model/error.h"
#include "harness/model/names.h"

namespace tilecheck {
namespace {

const std::vector<std::string>& TypeNames() {
  static const std::vector<std::string> kNames = {
      "bool",     "int",        "float",       "string",     "dtype",         "tensor",         "list_bool",
      "list_int", "list_float", "list_string", "list_dtype", "list_list_int", "list_list_float"};
  return kNames;
}

template <class T>
constexpr bool kIsList = false;
template <class T>
constexpr bool kIsList<std::vector<T>> = true;

template <class From, class To>
bool Assign(const From& from, To& to) {
  if constexpr (std::is_same_v<From, To>) {
    to = from;
    return true;
  } else if constexpr (std::is_same_v<From, int64_t> && std::is_same_v<To, float>) {
    to = static_cast<float>(from);
    return true;
  } else if constexpr (std::is_same_v<From, std::string> && std::is_same_v<To, float>) {
    const std::string word = Lowercase(from);
    to = word == "nan" ? NAN : word.starts_with('-') ? -INFINITY : INFINITY;
    return word == "nan" || word == "inf" || word == "-inf" || word == "infinity" || word == "-infinity";
  } else if constexpr (std::is_same_v<From, std::string> &&
                       (std::is_same_v<To, DataType> || std::is_same_v<To, int64_t>)) {
    const auto type = FindDataType(from);
    if (type) to = static_cast<To>(*type);
    return type.has_value();
  } else if constexpr (kIsList<From> && kIsList<To>) {
    for (const typename From::value_type& item : from) {
      typename To::value_type converted{};
      if (!Assign(item, converted)) return false;
      to.push_back(std::move(converted));
    }
    return true;
  } else {
    return false;
  }
}

template <class T>
bool Same(const T& left, const T& right) {
  if constexpr (kIsList<T>) {
    return std::equal(left.begin(), left.end(), right.begin(), right.end(), Same<typename T::value_type>);
  } else if constexpr (std::is_same_v<T, float>) {
    return left == right || (std::isnan(left) && std::isnan(right));
  } else {
    return left == right;
  }
}

template <class T>
std::string Show(const T& value) {
  if constexpr (kIsList<T>) {
    std::vector<std::string> items;
    items.reserve(value.size());
    for (const typename T::value_type& item : value) items.push_back(Show(item));
    return fmt::format("[{}]", fmt::join(items, ", "));
  } else if constexpr (std::is_same_v<T, std::string>) {
    return '"' + value + '"';
  } else if constexpr (std::is_arithmetic_v<T>) {
    return fmt::format("{}", value);
  } else {
    return ToString(value);
  }
}

template <size_t... Index>
AttrValue ZeroAt(size_t index, std::index_sequence<Index...> /*all*/) {
  const AttrValue zeros[] = {AttrValue(std::in_place_index<Index>)...};
  return zeros[index];
}

}  // namespace

bool SameValue(const AttrValue& left, const AttrValue& right) {
  return left.index() == right.index() &&
         std::visit([&]<class T>(const T& held) { return Same(held, std::get<T>(right)); }, left);
}

std::string ToString(AttrType type) { return TypeNames()[static_cast<size_t>(type)]; }

AttrType ParseAttrType(std::string_view name) {
  const auto found = std::ranges::find(TypeNames(), FoldName(name), FoldName);
  if (found == TypeNames().end()) throw InputError(UnknownName("attribute type", name, TypeNames()));
  return static_cast<AttrType>(found - TypeNames().begin());
}

AttrValue ZeroOf(AttrType type) {
  return ZeroAt(static_cast<size_t>(type), std::make_index_sequence<std::variant_size_v<AttrValue>>());
}

std::optional<AttrValue> Convert(const AttrValue& value, AttrType type) {
  AttrValue result = ZeroOf(type);
  if (!std::visit([](const auto& from, auto& to) { return Assign(from, to); }, value, result)) return std::nullopt;
  return result;
}

std::string ToString(const AttrValue& value) {
  return std::visit([](const auto& held) { return Show(held); }, value);
}

}  // namespace tilecheck
