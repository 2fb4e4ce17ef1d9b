#include "harness/kernel/source_tokens.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace tilecheck {
namespace {

bool IsWordCharacter(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

// The length of what separates tokens at the start of `rest`: white space, a comment or a line continuation.
size_t GapLength(std::string_view rest) {
  if (rest.starts_with("//")) return std::min(rest.find('\n'), rest.size());
  if (rest.starts_with("/*")) return std::min(rest.find("*/", 2), rest.size() - 2) + 2;
  if (rest[0] == '\\') {
    const size_t end = rest.find_first_not_of(" \t\r", 1);
    return end != std::string_view::npos && rest[end] == '\n' ? end + 1 : 0;
  }
  return std::isgraph(static_cast<unsigned char>(rest[0])) != 0 ? 0 : 1;
}

size_t TokenLength(std::string_view rest) {
  size_t length = 1;
  if (IsWordCharacter(rest[0])) {
    const bool is_number = std::isdigit(static_cast<unsigned char>(rest[0])) != 0;
    while (length < rest.size() && (IsWordCharacter(rest[length]) || (is_number && rest[length] == '\''))) ++length;
  } else if (rest[0] == '"' || rest[0] == '\'') {
    while (length < rest.size() && rest[length] != rest[0] && rest[length] != '\n')
      length += rest[length] == '\\' ? 2 : 1;
    if (length < rest.size() && rest[length] == rest[0]) ++length;
  } else {
    for (const std::string_view pair : {"==", "!=", "<=", ">=", "&&", "||", "<<", ">>", "##", "::", "..."}) {
      if (rest.starts_with(pair)) return pair.size();
    }
  }
  return std::min(length, rest.size());
}

}  // namespace

bool Token::IsName() const {
  return IsWordCharacter(text[0]) && std::isdigit(static_cast<unsigned char>(text[0])) == 0;
}

std::string Token::Location() const { return fmt::format("{}:{}", file->string(), line); }

std::vector<Tokens> Tokenize(std::string_view source, const std::filesystem::path* file) {
  std::vector<Tokens> lines;
  int line = 1;
  bool starts_line = true;
  bool follows_space = true;
  while (!source.empty()) {
    const size_t gap = GapLength(source);
    const std::string_view piece = source.substr(0, gap != 0 ? gap : TokenLength(source));
    if (gap == 0) {
      if (starts_line) lines.emplace_back();
      lines.back().push_back({std::string(piece), file, line, follows_space});
    }
    starts_line = piece == "\n" || (starts_line && gap != 0);
    follows_space = gap != 0;
    line += static_cast<int>(std::ranges::count(piece, '\n'));
    source.remove_prefix(piece.size());
  }
  return lines;
}

size_t SkipGroup(TokenSpan tokens, size_t open) {
  const std::string_view closer = tokens[open] == "(" ? ")" : "}";
  int depth = 0;
  for (size_t i = open; i < tokens.size(); ++i) {
    if (tokens[i] == tokens[open].text) ++depth;
    if (tokens[i] == closer && --depth == 0) return i + 1;
  }
  return tokens.size();
}

std::vector<TokenSpan> Arguments(TokenSpan tokens, size_t open) {
  std::vector<TokenSpan> arguments;
  const size_t close = SkipGroup(tokens, open) - 1;
  size_t start = open + 1;
  for (size_t i = start; i <= close; i = tokens[i] == "(" ? SkipGroup(tokens, i) : i + 1) {
    if (i != close && tokens[i] != ",") continue;
    arguments.push_back(tokens.subspan(start, i - start));
    start = i + 1;
  }
  return arguments;
}

}  // namespace tilecheck
