// The lines by which a preprocessor says which file its text comes from: `# 12 "op_kernel/add.cpp"`.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace tilecheck {

/// The path that a marker's string literal stands for. The preprocessor writes each byte outside ASCII as an escape.
std::filesystem::path PathOfMarker(std::string_view literal);

/// Each file that the markers name, once.
std::vector<std::filesystem::path> FilesOfMarkers(std::string_view preprocessed);

}  // namespace tilecheck
