// Names for enums whose values count up from zero.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>

#include "harness/model/error.h"
#include "harness/model/names.h"

namespace tilecheck {

template <class Enum>
std::string NameOfEnum(Enum value, std::span<const std::string_view> names) {
  return std::string(names[static_cast<size_t>(value)]);
}

/// Throws InputError for an unknown name.
template <class Enum>
Enum ParseEnum(std::string_view what, std::string_view name, std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) throw InputError(UnknownName(what, name, {names.begin(), names.end()}));
  return static_cast<Enum>(found - names.begin());
}

}  // namespace tilecheck
