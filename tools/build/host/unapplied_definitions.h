// Keeps tilecheck from testing other code than the project builds, where it has passed over a command of CMake.
#pragma once

#include <set>
#include <string>

#include "tools/build/host/header_search.h"

namespace tilecheck {

/// The code of one side of an operator, its host or its kernel.
struct CompiledCode {
  Paths files{};
  std::vector<std::string> flags{};  ///< The project's and the user's. A macro that a -D or a -U names is settled.
  std::vector<AbsentHeader> absent{};
};

/// A message that names the first command which may define a macro that the code uses, and says what to do; or "".
std::string WhyDefinitionsAreUnknown(const ProjectFlags& project, const CompiledCode& code, SourceLibrary& library);

/// The cause of the BuildError that has such a message.
constexpr const char* kUnappliedCommandCause = "unapplied CMake command";

}  // namespace tilecheck
