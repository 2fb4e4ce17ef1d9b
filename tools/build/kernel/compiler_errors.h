// Reads the errors out of what clang printed.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace tilecheck {

struct CompilerError {
  std::filesystem::path file{};  ///< Empty if the error has no place.
  size_t line = 0;
  size_t column = 0;
  std::string text{};

  /// What the text has between its first pair of single quotes.
  std::string Quoted() const;
  std::string ToString() const;
};

/// Never empty: output in which no line is an error counts as one error.
std::vector<CompilerError> ReadCompilerErrors(const std::string& output);

}  // namespace tilecheck
