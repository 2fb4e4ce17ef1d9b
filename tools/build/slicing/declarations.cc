#include "tools/build/slicing/declarations.h"

#include <algorithm>

#include "harness/files/cpp_text/scanner.h"

namespace tilecheck {
namespace {

bool IsAnyOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) != 0;
}

/// The word at `index`, or "" past either end.
std::string_view WordOrNone(WordSpan words, size_t index) { return index < words.size() ? words[index] : ""; }

int BracketChange(std::string_view word) {
  return static_cast<int>(IsAnyOf(word, {"(", "[", "{"})) - static_cast<int>(IsAnyOf(word, {")", "]", "}"}));
}

/// Whether parentheses after this word belong to an attribute or a type, and are no function's parameters.
bool TakesNoParameters(std::string_view word) {
  return word.starts_with("__") || IsAnyOf(word, {"decltype", "alignas", "noexcept", "throw", "LAUNCH_BOUND"});
}

bool LineEndsBetween(std::string_view before, std::string_view after) {
  return std::string_view(&before.front(), &after.front()).find('\n') != std::string_view::npos;
}

/// A macro call needs no semicolon. One that shares its line with what follows is a part of that.
std::optional<Declaration> ReadMacroCall(WordSpan words) {
  if (!IsNamedLikeAMacro(words[0]) || WordOrNone(words, 1) != "(") return std::nullopt;
  Declaration call{.kind = Declaration::Kind::kMacroCall, .parameters = 1};
  size_t end = AfterBrackets(words, 1);
  if (words[0] == "BEGIN_TILING_DATA_DEF") {
    call.kind = Declaration::Kind::kType;
    call.names = {WordOrNone(words, 2)};
    end = std::min<size_t>(std::ranges::find(words, "END_TILING_DATA_DEF") - words.begin() + 1, words.size());
  } else if (WordOrNone(words, end) == "{") {
    call.body = end;
    end = AfterBrackets(words, end);
  } else if (end < words.size() && words[end] != ";" && !LineEndsBetween(words[end - 1], words[end])) {
    return std::nullopt;
  }
  call.words = words.first(WordOrNone(words, end) == ";" ? end + 1 : end);
  return call;
}

/// Walks the outermost words of one declaration, and steps over whatever stands in brackets.
class DeclarationReader {
 public:
  explicit DeclarationReader(WordSpan words) : words_(words) {}

  Declaration Read() && {
    while (at_ < words_.size() && !is_complete_) Step();
    result_.words = words_.first(std::clamp<size_t>(at_, 1, words_.size()));
    if (result_.parameters && !is_alias_) result_.kind = Declaration::Kind::kFunction;
    return std::move(result_);
  }

 private:
  std::string_view Word(ptrdiff_t distance) const { return WordOrNone(words_, at_ + static_cast<size_t>(distance)); }

  void Step() {
    const std::string_view word = Word(0);
    if (word == "{") return ReadBraces();
    if (word == "(" && !in_value_) ReadParentheses();
    if (word == "operator" && !in_value_) return ReadOperatorName();
    if (BracketChange(word) > 0 || (word == "<" && !in_value_)) {
      at_ = AfterBrackets(words_, at_);
      return;
    }
    // A closing brace here is that of the namespace, after a declaration that lacks its semicolon.
    is_complete_ = word == ";" || Word(1) == "}";
    is_alias_ |= word == "typedef" || word == "using";
    in_value_ = word == "=" || (in_value_ && word != ",");
    in_initialisers_ |= word == ":" && result_.parameters.has_value();
    if (IsAnyOf(word, {"struct", "class", "union", "enum"}) && !result_.parameters) type_keyword_ = at_;
    if (IsIdentifier(word) && !in_value_ && !result_.parameters) ReadName(word);
    ++at_;
  }

  void ReadName(std::string_view word) {
    const bool heads_type = type_keyword_ && !result_.body && result_.names.empty() &&
                            IsAnyOf(Word(1), {"{", ":", "<", "final"}) && *type_keyword_ != at_;
    const bool is_in_bases = type_keyword_ && !result_.body && !result_.names.empty();
    if (is_in_bases || IsAnyOf(word, {"struct", "class", "union", "enum", "final"})) return;
    if (!heads_type && !IsAnyOf(Word(1), {"=", "{", "[", ";", ","})) return;
    result_.names.push_back(word);
    if (Word(-1) == "::" && !is_alias_) result_.owner = Word(-2);
  }

  void ReadOperatorName() {
    result_.names = {Word(0)};
    if (Word(-1) == "::") result_.owner = Word(-2);
    for (at_ += 2; at_ < words_.size() && Word(0) != "(";) ++at_;
    if (at_ < words_.size()) result_.parameters = at_;
  }

  /// The index of the name before the template arguments that end just before `index`, if any do.
  size_t NameBefore(size_t index) const {
    int depth = 0;
    while (index > 0) {
      const std::string_view word = words_[--index];
      depth += word == ">>" ? 2 : static_cast<int>(word == ">") - static_cast<int>(word == "<");
      if (depth <= 0 && word != "<") break;
    }
    return index;
  }

  void ReadParentheses() {
    if (result_.parameters || at_ == 0) return;
    // A pointer to a function has its name in parentheses.
    if (Word(1) == "*" && IsIdentifier(Word(2))) {
      result_.names.push_back(Word(2));
      in_value_ = true;
      return;
    }
    size_t name = NameBefore(at_);
    if (!IsIdentifier(words_[name]) || TakesNoParameters(words_[name])) return;
    result_.parameters = at_;
    result_.names = {words_[name]};
    if (WordOrNone(words_, name - 1) == "~") --name;
    if (WordOrNone(words_, name - 1) == "::") result_.owner = words_[NameBefore(name - 1)];
  }

  void ReadBraces() {
    const size_t open = at_;
    at_ = AfterBrackets(words_, open);
    const bool initialises_member = in_initialisers_ && IsAnyOf(Word(0), {",", "{"});
    if (in_value_ || initialises_member) return;
    result_.body = open;
    is_complete_ = result_.parameters.has_value();
    if (is_complete_ || !type_keyword_) return;
    result_.kind = Declaration::Kind::kType;
    if (words_[*type_keyword_] != "enum") return;
    for (size_t i = open + 1; i < at_; ++i) {
      if (IsAnyOf(words_[i - 1], {"{", ","}) && IsIdentifier(words_[i])) result_.names.push_back(words_[i]);
    }
  }

  WordSpan words_;
  size_t at_ = 0;
  Declaration result_;
  std::optional<size_t> type_keyword_;
  bool is_alias_ = false;
  bool in_value_ = false;         ///< After an `=`.
  bool in_initialisers_ = false;  ///< After the `:` of a constructor.
  bool is_complete_ = false;
};

/// The next line that has any word, with continued lines joined.
std::vector<std::string_view> TakeLineOfWords(std::string_view& text) {
  std::vector<std::string_view> line;
  while (!text.empty()) {
    const SourcePiece piece = TakePiece(text);
    if (piece.kind == SourcePiece::Kind::kLineEnd && !line.empty()) break;
    if (!piece.IsGap()) line.push_back(piece.text);
  }
  return line;
}

std::string_view TextOfWords(WordSpan words) { return {&words.front().front(), &words.back().back() + 1}; }

}  // namespace

bool IsIdentifier(std::string_view word) {
  return !word.empty() && (word[0] < '0' || word[0] > '9') && std::ranges::all_of(word, IsWordCharacter);
}

bool IsNamedLikeAMacro(std::string_view word) {
  return IsIdentifier(word) && std::ranges::none_of(word, [](char c) { return c >= 'a' && c <= 'z'; });
}

size_t AfterBrackets(WordSpan words, size_t open) {
  const bool is_angle = words[open] == "<";
  int brackets = 0;
  int angles = 0;
  for (size_t i = open; i < words.size(); ++i) {
    const std::string_view word = words[i];
    // Then the `<` was a comparison.
    if (is_angle && brackets == 0 && (word == ";" || word == "{" || BracketChange(word) < 0)) return open + 1;
    brackets += BracketChange(word);
    if (is_angle && brackets == 0)
      angles += word == ">>" ? -2 : static_cast<int>(word == "<") - static_cast<int>(word == ">");
    if (brackets <= 0 && angles <= 0) return i + 1;
  }
  return words.size();
}

std::vector<WordSpan> ItemsInParentheses(WordSpan words, size_t open) {
  const WordSpan inside = words.subspan(open + 1, std::max(AfterBrackets(words, open), open + 2) - open - 2);
  std::vector<WordSpan> items;
  size_t start = 0;
  for (size_t i = 0; i < inside.size();
       i = BracketChange(inside[i]) > 0 || inside[i] == "<" ? AfterBrackets(inside, i) : i + 1) {
    if (inside[i] != ",") continue;
    items.push_back(inside.subspan(start, i - start));
    start = i + 1;
  }
  if (start < inside.size()) items.push_back(inside.subspan(start));
  return items;
}

std::string JoinWords(WordSpan words) {
  std::string text;
  for (size_t i = 0; i < words.size(); ++i) {
    // The scanner has no token for some operators, such as `->`, so what touched goes on touching.
    if (i > 0 && words[i - 1].data() + words[i - 1].size() != words[i].data()) text += ' ';
    text += words[i];
  }
  return text;
}

std::optional<std::string_view> NameOfParameter(WordSpan parameter) {
  const auto end = std::ranges::find_if(parameter, [](std::string_view word) { return word == "=" || word == "["; });
  std::vector<std::string_view> words(parameter.begin(), end);
  std::erase_if(words, [](std::string_view word) {
    return word.starts_with("__") || IsAnyOf(word, {"const", "volatile", "struct"});
  });
  if (words.size() < 2 || !IsIdentifier(words.back()) || words.end()[-2] == "::") return std::nullopt;
  if (IsAnyOf(words.back(), {"int", "long", "short", "char", "double"})) return std::nullopt;
  return words.back();
}

bool Declaration::Mentions(std::string_view word) const { return std::ranges::find(words, word) != words.end(); }

Declaration ReadDeclaration(WordSpan words) {
  if (std::optional<Declaration> call = ReadMacroCall(words)) return std::move(*call);
  Declaration declaration = DeclarationReader(words).Read();
  if (words[0] == "using" && WordOrNone(words, 1) == "namespace") declaration.kind = Declaration::Kind::kUsingDirective;
  return declaration;
}

WordSpan BodyOfMacro(WordSpan definition) {
  const bool takes_arguments =
      WordOrNone(definition, 1) == "(" && definition[1].data() == definition[0].data() + definition[0].size();
  return definition.subspan(takes_arguments ? AfterBrackets(definition, 1) : 1);
}

ParsedSource::ParsedSource(std::string text) : text_(std::move(text)) {
  ReadWords();
  ReadDeclarations();
}

void ParsedSource::ReadWords() {
  struct Conditional {
    int depth_at_start;
    bool repeats_brackets = false;
  };
  std::vector<Conditional> open;
  int depth = 0;
  for (std::string_view rest = text_; !rest.empty();) {
    const std::vector<std::string_view> line = TakeLineOfWords(rest);
    const std::string_view directive = WordOrNone(line, 0) == "#" ? WordOrNone(line, 1) : "";
    if (WordOrNone(line, 0) != "#" && std::ranges::any_of(open, &Conditional::repeats_brackets)) {
      attachments_.insert(attachments_.end(), line.begin(), line.end());
    } else if (WordOrNone(line, 0) != "#") {
      for (const std::string_view word : line) depth += BracketChange(words_.emplace_back(word));
    } else if (directive.starts_with("if")) {
      open.push_back({depth});
    } else if (directive.starts_with("el") && !open.empty()) {
      open.back().repeats_brackets = depth != open.back().depth_at_start;
    } else if (directive == "endif" && !open.empty()) {
      open.pop_back();
    } else if (directive == "define" && line.size() > 2) {
      macros_.emplace_back(line.begin() + 2, line.end());
    } else if (directive == "pragma" && !IsAnyOf(WordOrNone(line, 2), {"pack", "once"})) {
      attachments_.push_back(TextOfWords(line));
    } else if (directive == "include" && line.size() > 2) {
      const std::string_view name = TextOfWords(WordSpan(line).subspan(2));
      includes_.push_back({name.substr(1, name.size() - 2), TextOfWords(line)});
    }
  }
}

void ParsedSource::ReadDeclarations() {
  for (WordSpan rest = words_; !rest.empty();) {
    const std::string_view first = rest[0];
    const bool opens_namespace = first == "namespace" || (first == "inline" && WordOrNone(rest, 1) == "namespace");
    const auto brace =
        !opens_namespace ? rest.end()
                         : std::ranges::find_if(rest, [](std::string_view word) { return word == "{" || word == "="; });
    // A macro such as BEGIN_NAMESPACE stands for a brace.
    const bool is_bracket_macro = IsNamedLikeAMacro(first) && first.find("NAMESPACE") != std::string_view::npos;
    size_t length = 1;
    if (brace != rest.end() && *brace == "{") {
      std::copy_if(rest.begin() + 1, brace, std::back_inserter(namespaces_), IsIdentifier);
      length = static_cast<size_t>(brace - rest.begin()) + 1;
    } else if (first == "extern" && WordOrNone(rest, 2) == "{") {
      length = 3;
    } else if (is_bracket_macro) {
      length = WordOrNone(rest, 1) == "(" ? AfterBrackets(rest, 1) : 1;
    } else if (first != ";" && first != "}") {
      length = declarations_.emplace_back(ReadDeclaration(rest)).words.size();
    }
    rest = rest.subspan(length);
  }
}

}  // namespace tilecheck
