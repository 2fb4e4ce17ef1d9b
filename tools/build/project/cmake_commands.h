// The commands of CMake that only work on variables.
#pragma once

#include <filesystem>

#include "tools/build/project/cmake_values.h"

namespace tilecheck {

/// Carries out `list`, `string`, `separate_arguments`, `file(GLOB)`, `aux_source_directory`, `get_filename_component`
/// and `cmake_parse_arguments` in their common forms, for a file in `folder`. Returns false for anything else.
bool RunVariableCommand(const std::string& name, std::span<const std::string> words,
                        const std::filesystem::path& folder, CMakeVariables& variables);

std::string JoinList(std::span<const std::string> items);

}  // namespace tilecheck
