// Splits C++ source into tokens, well enough to follow macros and conditions.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace tilecheck {

/// How deep brackets and macros are followed, so that no source overflows our stack.
constexpr int kMaxNesting = 256;

struct Token {
  std::string text;
  const std::filesystem::path* file = nullptr;
  int line = 0;
  bool follows_space = true;

  bool operator==(std::string_view other) const { return text == other; }
  bool IsName() const;
  std::string Location() const;
};

using Tokens = std::vector<Token>;
using TokenSpan = std::span<const Token>;

/// The lines that hold any token, with continued lines joined and comments dropped. Tokens borrow `file`.
std::vector<Tokens> Tokenize(std::string_view source, const std::filesystem::path* file);

/// The index after the bracket that closes the `(` or `{` at `open`, or the size if none does.
size_t SkipGroup(TokenSpan tokens, size_t open);

/// The arguments between the parentheses that start at `open`.
std::vector<TokenSpan> CallArguments(TokenSpan tokens, size_t open);

}  // namespace tilecheck
