// Cuts the text of a C++ file into its declarations, without preprocessing it. Every branch of an `#if` counts.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tilecheck {

/// Tokens that point into the text that they came from, and so know their place in it.
using WordSpan = std::span<const std::string_view>;

bool IsIdentifier(std::string_view word);
/// Whether it is an identifier without a small letter.
bool IsNamedLikeAMacro(std::string_view word);

/// The index after the bracket that closes the `(`, `[`, `{` or `<` at `open`, or the size if none does.
size_t AfterBrackets(WordSpan words, size_t open);

/// What stands between the commas in the parentheses that start at `open`.
std::vector<WordSpan> ItemsInParentheses(WordSpan words, size_t open);

/// The words on one line.
std::string JoinWords(WordSpan words);

/// The name that a parameter's declaration gives it; nothing if it has only a type.
std::optional<std::string_view> NameOfParameter(WordSpan parameter);

struct Declaration {
  enum class Kind : uint8_t { kFunction, kType, kValue, kMacroCall, kUsingDirective };

  Kind kind = Kind::kValue;  ///< Variables and aliases are values.
  WordSpan words{};
  std::vector<std::string_view> names{};  ///< Those that it declares. An operator has the name "operator".
  std::string_view owner{};               ///< The class or namespace in `Owner::name`.
  std::optional<size_t> parameters{};     ///< The index of the `(` of a function or a macro call.
  std::optional<size_t> body{};           ///< The index of its `{`.

  bool Mentions(std::string_view word) const;
};

/// The declaration with which `words` starts. It has at least one word.
Declaration ReadDeclaration(WordSpan words);

class ParsedSource {
 public:
  struct Include {
    std::string_view name;
    std::string_view directive;
  };

  explicit ParsedSource(std::string text);
  ParsedSource(const ParsedSource&) = delete;
  ParsedSource& operator=(const ParsedSource&) = delete;

  const std::string& Text() const { return text_; }
  /// Those outside directives.
  WordSpan Words() const { return words_; }
  /// Those at the level of a namespace. The braces of namespaces belong to none.
  const std::vector<Declaration>& Declarations() const { return declarations_; }
  const std::vector<std::string_view>& Namespaces() const { return namespaces_; }
  /// What follows each `#define`.
  const std::vector<std::vector<std::string_view>>& Macros() const { return macros_; }
  const std::vector<Include>& Includes() const { return includes_; }
  /// Text that is in no declaration's words, and yet goes with the declaration around it: a `#pragma` for a loop, and
  /// the later branches of an `#if` whose branches each open the same bracket.
  const std::vector<std::string_view>& Attachments() const { return attachments_; }

 private:
  void ReadWords();
  void ReadDeclarations();

  const std::string text_;
  std::vector<std::string_view> words_;
  std::vector<Declaration> declarations_;
  std::vector<std::string_view> namespaces_;
  std::vector<std::vector<std::string_view>> macros_;
  std::vector<Include> includes_;
  std::vector<std::string_view> attachments_;
};

/// The replacement list in what follows a `#define`.
WordSpan BodyOfMacro(WordSpan definition);

}  // namespace tilecheck
