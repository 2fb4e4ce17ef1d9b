// Compiles an operator's sources and links them, drawing in the sources that define what is missing.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tools/build/host/object_compiler.h"

namespace tilecheck {

struct LinkedProgram {
  std::vector<Unit> units;     ///< Those that went in, in link order.
  std::vector<Unit> left_out;  ///< Those that were compiled and did not go in.
  Stamps linked;               ///< The objects and libraries that the linker read.
  std::vector<std::string> notes;
};

struct LinkJob {
  const OperatorFolder& op;
  const ProgramTarget& target;
  const SearchScope& scope;
  const std::vector<std::string>& flags;  ///< The user's; those for the linker are passed on.
  ObjectCompiler& compiler;
  SourceLibrary& library;
};

/// Replaces `program` in one step. Throws BuildError.
LinkedProgram LinkProgram(const LinkJob& job, const std::vector<Source>& sources, const std::filesystem::path& program);

}  // namespace tilecheck
