#include "harness/files/cpp_text/scanner.h"

#include <algorithm>

namespace tilecheck {
namespace {

using PieceKind = SourcePiece::Kind;

constexpr size_t kNowhere = std::string_view::npos;

bool IsDecimalDigit(char c) { return c >= '0' && c <= '9'; }

/// The length of the backslash at `at` and the line end after it, or 0 if it joins no lines. Compilers allow blanks
/// between the two.
size_t JoinLength(std::string_view text, size_t at) {
  if (text[at] != '\\') return 0;
  const size_t end = text.find_first_not_of(" \t\r", at + 1);
  return end != kNowhere && text[end] == '\n' ? end + 1 - at : 0;
}

size_t LineCommentEnd(std::string_view text) {
  for (size_t end = text.find('\n'); end != kNowhere; end = text.find('\n', end + 1)) {
    if (text[text.find_last_not_of(" \t\r", end - 1)] != '\\') return end;
  }
  return text.size();
}

size_t QuotedEnd(std::string_view text, size_t quote) {
  size_t at = quote + 1;
  while (at < text.size() && text[at] != text[quote] && text[at] != '\n') {
    at += text[at] == '\\' ? std::max<size_t>(2, JoinLength(text, at)) : 1;
  }
  return at < text.size() && text[at] == text[quote] ? at + 1 : at;
}

size_t RawStringEnd(std::string_view text, size_t quote) {
  constexpr size_t kLongestDelimiter = 16;
  const size_t length = text.substr(quote + 1, kLongestDelimiter + 1).find('(');
  if (length == kNowhere) return QuotedEnd(text, quote);
  const std::string closing = ")" + std::string(text.substr(quote + 1, length)) + "\"";
  const size_t found = text.find(closing, quote + length + 2);
  return found == kNowhere ? text.size() : found + closing.size();
}

bool IsLiteralPrefix(std::string_view name) {
  if (name.ends_with('R')) name.remove_suffix(1);
  return name.empty() || name == "L" || name == "u" || name == "U" || name == "u8";
}

SourcePiece FirstWordOrLiteral(std::string_view text) {
  const bool is_number = IsDecimalDigit(text[0]);
  size_t end = 0;
  while (end < text.size() && (IsWordCharacter(text[end]) || (is_number && text[end] == '\''))) ++end;
  const std::string_view word = text.substr(0, end);
  if (is_number) return {PieceKind::kNumber, word};
  if (end == text.size() || (text[end] != '"' && text[end] != '\'') || !IsLiteralPrefix(word)) {
    return {PieceKind::kName, word};
  }
  if (text[end] == '\'') return {PieceKind::kCharacter, text.substr(0, QuotedEnd(text, end))};
  return {PieceKind::kString, text.substr(0, word.ends_with('R') ? RawStringEnd(text, end) : QuotedEnd(text, end))};
}

SourcePiece FirstPiece(std::string_view text) {
  const char first = text[0];
  if (first == '\n') return {PieceKind::kLineEnd, text.substr(0, 1)};
  if (first == ' ') return {PieceKind::kSpace, text.substr(0, text.find_first_not_of(' '))};
  if (static_cast<unsigned char>(first) < ' ' || static_cast<unsigned char>(first) > '~') {
    return {PieceKind::kSpace, text.substr(0, 1)};
  }
  if (IsWordCharacter(first) || first == '"' || first == '\'') return FirstWordOrLiteral(text);
  if (text.starts_with("//")) return {PieceKind::kComment, text.substr(0, LineCommentEnd(text))};
  if (text.starts_with("/*")) {
    return {PieceKind::kComment, text.substr(0, std::min(text.find("*/", 2), text.size()) + 2)};
  }
  if (const size_t length = JoinLength(text, 0); length != 0) return {PieceKind::kSpace, text.substr(0, length)};
  for (const std::string_view several : {"==", "!=", "<=", ">=", "&&", "||", "<<", ">>", "##", "::", "..."}) {
    if (first == several[0] && text.starts_with(several)) {
      return {PieceKind::kPunctuation, text.substr(0, several.size())};
    }
  }
  return {PieceKind::kPunctuation, text.substr(0, 1)};
}

}  // namespace

std::string_view SourcePiece::Contents() const {
  const size_t quote = text.find('"');
  std::string_view inside = text.substr(quote + 1);
  if (inside.ends_with('"')) inside.remove_suffix(1);
  const size_t open = inside.find('(');
  if (quote == 0 || text[quote - 1] != 'R' || open == kNowhere || inside.size() < 2 * (open + 1)) return inside;
  return inside.substr(open + 1, inside.size() - 2 * (open + 1));
}

bool IsWordCharacter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || IsDecimalDigit(c) || c == '_';
}

SourcePiece TakePiece(std::string_view& text) {
  const SourcePiece piece = FirstPiece(text);
  text.remove_prefix(piece.text.size());
  return piece;
}

std::string BlankComments(std::string_view text) {
  std::string code(text);
  while (!text.empty()) {
    const auto start = code.end() - std::ssize(text);
    const SourcePiece piece = TakePiece(text);
    if (piece.kind != PieceKind::kComment) continue;
    std::replace_if(start, start + std::ssize(piece.text), [](char c) { return c != '\n'; }, ' ');
  }
  return code;
}

std::vector<std::string_view> StringLiterals(std::string_view text) {
  std::vector<std::string_view> literals;
  for (std::string_view previous; !text.empty();) {
    const SourcePiece piece = TakePiece(text);
    if (piece.kind == PieceKind::kString && previous != "include") literals.push_back(piece.Contents());
    if (!piece.IsGap()) previous = piece.text;
  }
  return literals;
}

}  // namespace tilecheck
