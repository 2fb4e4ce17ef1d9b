#include "tools/build/project/cmake_script.h"

#include <algorithm>
#include <optional>

#include "harness/files/cpp_text/scanner.h"
#include "harness/model/names.h"

namespace tilecheck {
namespace {

void Drop(std::string_view& text, size_t count) { text.remove_prefix(std::min(count, text.size())); }

/// Takes `[[...]]`, or the same with `=` between the brackets, off the text and returns its contents.
std::optional<std::string_view> TakeBracketed(std::string_view& text) {
  const size_t second = text.find_first_not_of('=', 1);
  if (!text.starts_with('[') || second == std::string_view::npos || text[second] != '[') return std::nullopt;
  const std::string closing = "]" + std::string(second - 1, '=') + "]";
  Drop(text, second + 1);
  const std::string_view contents = text.substr(0, text.find(closing));
  Drop(text, contents.size() + closing.size());
  return contents;
}

void SkipGaps(std::string_view& text) {
  for (text = Trim(text); text.starts_with('#'); text = Trim(text)) {
    Drop(text, 1);
    if (!TakeBracketed(text)) Drop(text, text.find('\n'));
  }
}

/// An argument without quotes around it may still hold some, as `NAME="a b"` does.
CMakeArgument TakeArgument(std::string_view& text) {
  if (const auto contents = TakeBracketed(text)) return {std::string(*contents), true};
  const bool quoted = text.starts_with('"');
  bool in_quotes = false;
  size_t end = 0;
  for (; end < text.size(); ++end) {
    const char c = text[end];
    if (!in_quotes && end > 0 && (quoted || std::string_view(" \t\r\n()#").find(c) != std::string_view::npos)) break;
    if (c == '\\') ++end;
    if (c == '"') in_quotes = !in_quotes;
  }
  std::string_view word = text.substr(0, end);
  Drop(text, end);
  if (quoted) word = word.substr(1, std::max<size_t>(word.size(), 2) - 2);
  return {std::string(word), quoted};
}

std::vector<CMakeArgument> TakeArguments(std::string_view& text) {
  std::vector<CMakeArgument> arguments;
  int depth = 0;
  for (SkipGaps(text); !text.empty(); SkipGaps(text)) {
    if (text[0] != '(' && text[0] != ')') {
      arguments.push_back(TakeArgument(text));
      continue;
    }
    const char bracket = text[0];
    Drop(text, 1);
    depth += bracket == '(' ? 1 : -1;
    if (depth < 0) break;
    arguments.push_back({std::string(1, bracket)});
  }
  return arguments;
}

}  // namespace

std::vector<CMakeCommand> ParseCMake(std::string_view text) {
  std::vector<CMakeCommand> commands;
  size_t line = 1;
  const char* counted_to = text.data();
  for (SkipGaps(text); !text.empty(); SkipGaps(text)) {
    const std::string_view name(text.begin(), std::ranges::find_if_not(text, IsWordCharacter));
    Drop(text, std::max<size_t>(name.size(), 1));
    SkipGaps(text);
    if (name.empty() || !text.starts_with('(')) continue;
    Drop(text, 1);
    line += static_cast<size_t>(std::count(counted_to, &name.front(), '\n'));
    counted_to = name.data();
    commands.push_back({Lowercase(name), TakeArguments(text), line});
  }
  return commands;
}

}  // namespace tilecheck
