#include "tools/import/python_literal.h"

#include <fmt/format.h>

#include <cctype>
#include <charconv>

#include "harness/model/names.h"
#include "tools/import/named_values.h"

namespace tilecheck {
namespace {

template <class T>
std::optional<T> WholeNumber(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  T value{};
  const auto [end, error] = std::from_chars(word.begin(), word.end(), value);
  return error == std::errc() && end == word.end() ? std::optional(value) : std::nullopt;
}

class Parser {
 public:
  explicit Parser(std::string_view text) : text_(text) {}

  Json Whole() {
    Json value = Value(0);
    SkipSpace();
    if (position_ < text_.size()) Fail("unexpected text after the value");
    return value;
  }

 private:
  [[noreturn]] void Fail(std::string_view message) const {
    throw InputError(fmt::format("{} at character {}", message, position_ + 1));
  }

  void SkipSpace() { position_ = std::min(text_.find_first_not_of(" \t\r\n", position_), text_.size()); }

  bool Take(char wanted) {
    SkipSpace();
    if (!text_.substr(position_).starts_with(wanted)) return false;
    ++position_;
    return true;
  }

  Json Value(int depth) {
    if (Take('(')) return Items(')', depth);
    if (Take('[')) return Items(']', depth);
    if (Take('{')) return Items('}', depth);
    if (Take('\'')) return String('\'');
    if (Take('"')) return String('"');
    return Word();
  }

  Json Items(char close, int depth) {
    if (depth >= kMaxJsonDepth) Fail(fmt::format("nested deeper than the limit of {}", kMaxJsonDepth));
    Json items = Json::array();
    NamedValues members;
    for (bool more = true; !Take(close); more = Take(',')) {
      if (!more) Fail(fmt::format("expected ',' or '{}'", close));
      Json item = Value(depth + 1);
      if (close != '}') {
        items.push_back(std::move(item));
        continue;
      }
      if (!item.is_string() || !Take(':')) Fail("expected a name and ':'");
      if (members.Has(item.get<std::string>())) Fail("duplicate key " + CompactJson(item));
      members.Set(item.get<std::string>(), Value(depth + 1));
    }
    if (close == '}') return std::move(members).ToObject();
    return items;
  }

  Json String(char quote) {
    std::string value;
    while (position_ < text_.size()) {
      char next = text_[position_++];
      if (next == quote) return value;
      if (next == '\\') {
        const size_t escape = position_ < text_.size() ? kEscapes.find(text_[position_++]) : std::string_view::npos;
        if (escape == std::string_view::npos) Fail("unsupported escape");
        next = kEscaped[escape];
      }
      value += next;
    }
    Fail("the string is never closed");
  }

  Json Word() {
    const size_t end = std::min(text_.find_first_of(" \t\r\n,:()[]{}'\"", position_), text_.size());
    const std::string_view word = text_.substr(position_, end - position_);
    if (word.empty()) Fail("expected a value");
    Json value = ValueOfWord(word);
    position_ = end;
    return value;
  }

  Json ValueOfWord(std::string_view word) const {
    if (word == "None") return nullptr;
    if (const std::string lower = Lowercase(word); lower == "true" || lower == "false") return lower == "true";
    if (const auto integer = WholeNumber<int64_t>(word)) return *integer;
    if (const auto integer = WholeNumber<uint64_t>(word)) return *integer;
    if (const auto real = WholeNumber<double>(word)) return *real;
    if (std::isalpha(static_cast<unsigned char>(word[0])) == 0) Fail(fmt::format("\"{}\" is not a number", word));
    return std::string(word);
  }

  static constexpr std::string_view kEscapes = "\\'\"ntr";
  static constexpr std::string_view kEscaped = "\\'\"\n\t\r";

  std::string_view text_;
  size_t position_ = 0;
};

}  // namespace

Json ParsePythonLiteral(std::string_view text) { return Parser(text).Whole(); }

}  // namespace tilecheck
