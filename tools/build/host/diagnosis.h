// Turns what the compiler and the linker said into an error that names the cause and the remedy.
#pragma once

#include <string>
#include <vector>

#include "tools/build/host/object_compiler.h"

namespace tilecheck {

/// The cause of whatever fails for want of the toolkit's closed library.

BuildError CompileError(const Unit& unit, const SearchScope& scope, SourceLibrary& library);

/// `user` refers to the first of `symbols`, and no source defines them.
BuildError MissingSymbolError(const std::vector<std::string>& symbols, const Unit& user, const SearchScope& scope,
                              SourceLibrary& library);

}  // namespace tilecheck
