// The uses of a function-like macro in C++ text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tilecheck {

struct MacroCall {
  std::string_view before;                  ///< All the text in front of it.
  std::vector<std::string_view> arguments;  ///< Without the blanks around them. There is at least one.
};

/// `code` has no comments. The results point into it.
std::vector<MacroCall> FindMacroCalls(std::string_view code, std::string_view macro);

}  // namespace tilecheck
