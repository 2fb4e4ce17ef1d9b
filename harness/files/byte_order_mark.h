// The mark with which some editors and spreadsheets begin a UTF-8 file.
#pragma once

#include <string_view>

namespace tilecheck {

/// `text` without the mark, if it begins with one.
inline std::string_view WithoutByteOrderMark(std::string_view text) {
  constexpr std::string_view kMark = "\xEF\xBB\xBF";
  return text.substr(text.starts_with(kMark) ? kMark.size() : 0);
}

}  // namespace tilecheck
