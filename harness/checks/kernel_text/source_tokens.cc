#include "harness/checks/kernel_text/source_tokens.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "harness/files/cpp_text/scanner.h"

namespace tilecheck {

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
    const SourcePiece piece = TakePiece(source);
    if (!piece.IsGap()) {
      if (starts_line) lines.emplace_back();
      lines.back().push_back({std::string(piece.text), file, line, follows_space});
    }
    starts_line = piece.kind == SourcePiece::Kind::kLineEnd || (starts_line && piece.IsGap());
    follows_space = piece.IsGap();
    line += static_cast<int>(std::ranges::count(piece.text, '\n'));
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

std::vector<TokenSpan> CallArguments(TokenSpan tokens, size_t open) {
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
