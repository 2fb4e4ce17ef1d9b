// Commands of a CMake file that the reader does not carry out, and that may define macros.
#pragma once

#include <filesystem>
#include <set>
#include <span>
#include <string>

namespace tilecheck {

struct PassedOverCommand {
  std::string place{};  ///< "file:line".
  std::string name{};
  std::set<std::string> macros{};
  std::string header{};  ///< The name of the file that it would write them to, if it does not give them to a compiler.
};

/// The macros that the command, with these expanded words, would or might define. A command that cannot reach a
/// compiler of the project's sources, such as `message`, has none. The result lacks its place.
PassedOverCommand MacrosOfCommand(const std::string& name, std::span<const std::string> words,
                                  const std::filesystem::path& folder);

}  // namespace tilecheck
