// The compiler and linker commands of each flavour.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tools/build/host/operator_layout.h"

namespace tilecheck {

using Arguments = std::vector<std::string>;

void Append(Arguments& arguments, const Arguments& more);
/// Names a list of arguments, for use in a cache key.
std::string HashOf(const Arguments& arguments);

/// What the compiler and the linker need to know of the program that they make.
struct ProgramTarget {
  enum class Main : uint8_t { kWorker, kTests };

  PlatformProfile profile{};
  Flavour flavour = Flavour::kSanitized;
  Main main = Main::kWorker;
};

/// How one source is compiled.
struct Recipe {
  Arguments command;                  ///< The compiler, then the flags that a precompiled header must share.
  Arguments source_only;              ///< The flags that it need not.
  std::string prelude;                ///< The header of ours that is precompiled and included first.
  std::string coverage_ignorelist{};  ///< A file among our headers that names the functions which get no coverage.
};

/// The prelude of a source that is compiled through views.
constexpr const char* kDirectPrelude = "fakers/host/direct/prelude.h";

Recipe RecipeFor(Flavour flavour, Role role);

/// The flavour's compiler. Throws ToolchainError if there is none.
std::filesystem::path CompilerPath(Flavour flavour);

/// Changes with the compiler, and with the variables of the environment that tell it where headers are.
std::string CompilerStamp(const std::filesystem::path& compiler);

/// The gcov of the g++ that counts lines. Throws ToolchainError if there is none.
std::filesystem::path GcovPath();

/// The folders in which the compiler looks for `<...>` headers by itself, as it spells them.
Paths SystemIncludeFolders(Flavour flavour);

/// Make either compiler link with clang's lld.
Arguments LinkerFlags();

/// The libraries of ours that the program is linked with.
Paths OwnLibraries(const ProgramTarget& target);

/// The command that links the program, but for its objects, which go after the first word, and its output.
Arguments LinkCommand(const ProgramTarget& target);

/// The global symbols of an object or archive.
struct Symbols {
  std::vector<std::string> defined;
  std::vector<std::string> undefined;
};
Symbols ReadSymbols(const std::filesystem::path& file);

}  // namespace tilecheck
