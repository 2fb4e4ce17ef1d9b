// Finds the sources that may define a symbol that the linker misses.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "tools/build/host/header_search.h"
#include "tools/build/host/toolchain.h"

namespace tilecheck {

std::string Demangle(const std::string& symbol);

/// The words of a symbol's qualified name, without template arguments: {"ns", "Class", "Method"}. A vtable or type
/// information gives the class and an empty last word.
std::vector<std::string> QualifiedName(const std::string& symbol);

/// Sources of the repository, its test support code and the SDK trees whose text seems to define `symbol`, likeliest
/// first. `included` holds the stems of the headers in use: a source named after one is likelier.
std::vector<Source> CandidateSources(const std::string& symbol, const OperatorFolder& op, const ProgramTarget& target,
                                     const SearchScope& scope, const std::set<std::string>& included,
                                     SourceLibrary& library);

}  // namespace tilecheck
