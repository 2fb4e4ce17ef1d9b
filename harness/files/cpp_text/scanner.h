// The one place that knows where C++ comments and literals start and end. Whatever reads source text builds on it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tilecheck {

/// A stretch of source text that is read as a whole.
struct SourcePiece {
  enum class Kind : uint8_t {
    kLineEnd,
    kSpace,  ///< Also a backslash that joins two lines, and a byte outside ASCII, such as those of a byte order mark.
    kComment,
    kName,
    kNumber,
    kString,  ///< With its quotes and its prefix, as in `u8"text"` and `R"(text)"`.
    kCharacter,
    kPunctuation,
  };

  Kind kind;
  std::string_view text;

  /// Whether it only separates tokens.
  bool IsGap() const { return kind == Kind::kLineEnd || kind == Kind::kSpace || kind == Kind::kComment; }
  /// What stands between the quotes of a kString, with escapes as they are written.
  std::string_view Contents() const;
};

bool IsWordCharacter(char c);

/// Takes the first piece off `text`, which must not be empty. Any text can be scanned: a literal that is not closed
/// ends with its line, and a comment or raw string that is not closed ends with the text.
SourcePiece TakePiece(std::string_view& text);

/// The text with spaces in place of its comments, so that everything else keeps its line and column.
std::string BlankComments(std::string_view text);

/// The contents of the string literals, without the file names of `#include` lines.
std::vector<std::string_view> StringLiterals(std::string_view text);

}  // namespace tilecheck
