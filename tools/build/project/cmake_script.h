// The commands of a CMake file, as they are written.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tilecheck {

struct CMakeArgument {
  std::string text;  ///< With its escapes and `${...}`, and without the quotes around it.
  bool quoted = false;
};

struct CMakeCommand {
  std::string name;                        ///< In lower case.
  std::vector<CMakeArgument> arguments{};  ///< Parentheses among them are arguments of their own.
  size_t line = 0;
};

/// Any text can be parsed: what is no command is passed over.
std::vector<CMakeCommand> ParseCMake(std::string_view text);

}  // namespace tilecheck
