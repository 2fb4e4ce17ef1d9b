// Matching the names that people type against the names that exist.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tilecheck {

std::string Lowercase(std::string_view text);

/// Lower case without underscores, so that "BlockedMatmul" and "blocked_matmul" compare equal.
std::string FoldName(std::string_view name);

/// The text without leading and trailing white space.
std::string_view Trim(std::string_view text);

/// The trimmed, non-empty pieces between separators.
std::vector<std::string> Split(std::string_view text, char separator);

/// `unknown dtype "flaot16" (did you mean "float16"?)`, or a list of the known names when none is close.
std::string UnknownName(std::string_view what, std::string_view name, const std::vector<std::string>& known);

/// The `name` member of each item.
template <class Range>
std::vector<std::string> NamesOf(const Range& items) {
  std::vector<std::string> names;
  names.reserve(std::size(items));
  for (const auto& item : items) names.emplace_back(item.name);
  return names;
}

/// The first item whose `name` member equals `name`, or null.
template <class Range>
auto FindNamed(Range& items, std::string_view name) -> decltype(&*std::begin(items)) {
  for (auto& item : items) {
    if (item.name == name) return &item;
  }
  return nullptr;
}

}  // namespace tilecheck
