#include "tools/build/kernel/compiler_errors.h"

#include <fmt/format.h>

#include <cstdlib>

#include "harness/model/names.h"

namespace tilecheck {

std::string CompilerError::Quoted() const {
  const size_t start = text.find('\'') + 1;
  return start == 0 ? "" : text.substr(start, text.find('\'', start) - start);
}

std::string CompilerError::ToString() const {
  constexpr size_t kLongestText = 200;
  const std::string brief = text.size() > kLongestText ? text.substr(0, kLongestText) + "..." : text;
  return file.empty() ? brief : fmt::format("{}:{}: {}", file.string(), line, brief);
}

std::vector<CompilerError> ReadCompilerErrors(const std::string& output) {
  constexpr std::string_view kMark = "error: ";
  std::vector<CompilerError> errors;
  for (const std::string& line : Split(output, '\n')) {
    const size_t mark = line.find(kMark);
    if (mark == std::string::npos) continue;
    CompilerError& error = errors.emplace_back();
    error.text = line.substr(mark + kMark.size());
    // The place is "file:line:column: ", and the file's name may hold colons too.
    const size_t before_column = line.rfind(':', line.rfind(':', mark) - 1);
    const size_t before_line = before_column == std::string::npos ? before_column : line.rfind(':', before_column - 1);
    if (before_line >= mark) continue;
    error.file = std::filesystem::path(line.substr(0, before_line)).lexically_normal();
    error.line = std::strtoul(&line[before_line + 1], nullptr, 10);
    error.column = std::strtoul(&line[before_column + 1], nullptr, 10);
  }
  if (errors.empty()) errors.push_back({.text = std::string(Trim(output))});
  return errors;
}

}  // namespace tilecheck
