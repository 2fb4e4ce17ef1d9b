// How CMake turns text into values: variables, conditions and generator expressions.
#pragma once

#include <functional>
#include <map>
#include <span>

#include "tools/build/project/cmake_script.h"

namespace tilecheck {

using CMakeVariables = std::map<std::string, std::string>;

/// Replaces variables and escapes, and splits the arguments that have no quotes into their lists' items. Variables of
/// the environment are empty, so that it reaches no build.
std::vector<CMakeArgument> ExpandArguments(const std::vector<CMakeArgument>& arguments,
                                           const CMakeVariables& variables);

/// Whether the expanded arguments of an `if` hold. `is_declared` answers the tests TARGET and COMMAND.
bool ConditionHolds(std::span<const CMakeArgument> condition, const CMakeVariables& variables,
                    const std::function<bool(const std::string&)>& is_declared);

struct GeneratorSettings {
  std::string build_type{};
  bool unknown_holds = false;  ///< Whether an expression that is not known gives 1, or nothing.
};

/// The items that a list gives the compiler once its `$<...>` are worked out.
std::vector<std::string> ResolveGeneratorExpressions(std::span<const std::string> items,
                                                     const GeneratorSettings& settings);

}  // namespace tilecheck
