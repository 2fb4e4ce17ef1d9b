#include "tools/builder/source_file.h"

#include <algorithm>
#include <cctype>

#include "harness/files/text_file.h"
#include "harness/model/names.h"

namespace tilecheck {
namespace {

constexpr size_t kNone = std::string_view::npos;
constexpr std::string_view kSpace = " \t\r\n";

size_t WordStart(std::string_view text, size_t at) {
  while (at > 0 && IsWordCharacter(text[at - 1])) --at;
  return at;
}

size_t WordEnd(std::string_view text, size_t at) {
  while (at < text.size() && IsWordCharacter(text[at])) ++at;
  return at;
}

size_t SkipSpace(std::string_view text, size_t at) { return std::min(text.find_first_not_of(kSpace, at), text.size()); }

std::string_view WordAt(std::string_view text, size_t at) { return text.substr(at, WordEnd(text, at) - at); }

size_t FindWord(std::string_view text, std::string_view word, size_t from) {
  for (size_t at = text.find(word, from); at != kNone; at = text.find(word, at + 1)) {
    if (WordStart(text, at) == at && WordEnd(text, at) == at + word.size()) return at;
  }
  return kNone;
}

/// The position of the last character of the string or character literal that opens at `at`.
size_t LiteralEnd(std::string_view text, size_t at) {
  const char quote = text[at];
  if (quote == '\'' && std::isdigit(static_cast<unsigned char>(text[WordStart(text, at)])) != 0) return at;  // 1'000
  if (quote == '"' && text.substr(WordStart(text, at), 2) == "R\"") {
    const std::string closing = ")" + std::string(text.substr(at + 1, text.find('(', at) - at - 1)) + "\"";
    const size_t end = text.find(closing, at);
    return end == kNone ? text.size() : end + closing.size() - 1;
  }
  for (++at; at < text.size() && text[at] != quote && text[at] != '\n'; ++at) {
    if (text[at] == '\\') ++at;
  }
  return at;
}

std::string BlankComments(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  std::string code(text);
  for (size_t at = 0; at + 1 < text.size(); ++at) {
    if (text[at] == '"' || text[at] == '\'') {
      at = LiteralEnd(text, at);
    } else if (text[at] == '/' && (text[at + 1] == '/' || text[at + 1] == '*')) {
      const bool block = text[at + 1] == '*';
      const size_t found = text.find(block ? "*/" : "\n", at + 2);
      const size_t end = found == kNone ? text.size() : found + (block ? 2 : 0);
      for (; at < end; ++at) code[at] = text[at] == '\n' ? '\n' : ' ';
      --at;
    }
  }
  return code;
}

bool NamesDeviceMacro(std::string_view text) {
  return text.find("__CCE_AICORE__") != kNone || text.find("__NPU_ARCH__") != kNone;
}

/// Whether the condition is sure to be false on the host.
bool NeedsDevice(std::string_view condition) {
  return NamesDeviceMacro(condition) && condition.find_first_of("!<\\") == kNone &&
         std::ranges::all_of(Split(condition, '|'), NamesDeviceMacro);
}

std::vector<Include> FindIncludes(std::string_view code) {
  struct Conditional {
    bool skipped;
    bool else_skipped;
  };
  std::vector<Conditional> open;
  std::vector<Include> includes;
  for (size_t at = code.find('#'); at != kNone; at = code.find('#', at + 1)) {
    const size_t before = at == 0 ? kNone : code.find_last_not_of(" \t", at - 1);
    if (before != kNone && code[before] != '\n') continue;
    const std::string_view line = Trim(code.substr(at + 1, code.find('\n', at) - at - 1));
    const std::string_view directive = WordAt(line, 0);
    const std::string_view rest = Trim(line.substr(directive.size()));
    if (directive == "if" || directive == "ifdef") {
      open.push_back({NeedsDevice(rest), false});
    } else if (directive == "ifndef") {
      open.push_back({false, NamesDeviceMacro(rest)});
    } else if (!open.empty() && (directive == "else" || directive == "elif")) {
      open.back().skipped = open.back().else_skipped || NeedsDevice(rest);
    } else if (!open.empty() && directive == "endif") {
      open.pop_back();
    } else if (directive == "include" && rest.size() > 2 && (rest[0] == '"' || rest[0] == '<') &&
               std::ranges::none_of(open, &Conditional::skipped)) {
      includes.push_back({std::string(rest.substr(1, rest.find_first_of("\">", 1) - 1)), rest[0] == '"'});
    }
  }
  return includes;
}

bool InDirective(std::string_view code, size_t at) {
  size_t start = code.rfind('\n', at);
  while (start != kNone && start > 1 && (code[start - 1] == '\\' || code.substr(start - 2, 2) == "\\\r")) {
    start = code.rfind('\n', start - 1);
  }
  return code[SkipSpace(code, start + 1)] == '#';
}

std::vector<FoundRegistration> FindRegistrations(std::string_view code) {
  std::vector<FoundRegistration> found;
  for (const std::string_view part : {"IMPL_OP", "OP_ADD", "TILING_TEMPLATE", "REGISTER_OP_TILING"}) {
    for (size_t at = code.find(part); at != kNone; at = code.find(part, at + 1)) {
      const std::string_view macro = WordAt(code, WordStart(code, at));
      const size_t open = SkipSpace(code, WordEnd(code, at));
      if (code.substr(open, 1) != "(" || InDirective(code, at)) continue;
      const std::string type(WordAt(code, std::min(code.find_first_not_of(" \t\r\n\"", open + 1), code.size())));
      const std::string_view statement = code.substr(open, code.find(';', open) - open);
      if (macro == "OP_ADD") {
        found.push_back({Registers::kDefinition, type});
        if (FindWord(code, "SetTiling", 0) != kNone) found.push_back({Registers::kTiling, type});
        if (FindWord(code, "SetInferShape", 0) != kNone) found.push_back({Registers::kInference, type});
      } else if (macro == "REGISTER_OP_TILING" || macro.starts_with("REGISTER_OP_TILING_V")) {
        found.push_back({Registers::kTiling, type});
      } else if (part == "TILING_TEMPLATE") {
        found.push_back({Registers::kTilingTemplate, type});
      } else if (part == "IMPL_OP") {
        if (macro.find("OPTILING") != kNone || FindWord(statement, "Tiling", 0) != kNone) {
          found.push_back({Registers::kTiling, type});
        }
        if (macro.find("INFER") != kNone || statement.find(".Infer") != kNone) {
          found.push_back({Registers::kInference, type});
        }
      }
    }
  }
  return found;
}

/// Whether a parameter list opens at `at` and a body, an initialiser list or `= default` follows it.
bool BodyFollows(std::string_view code, size_t at) {
  int depth = 0;
  do {
    if (at >= code.size()) return false;
    depth += static_cast<int>(code[at] == '(') - static_cast<int>(code[at] == ')');
    ++at;
  } while (depth > 0);
  at = SkipSpace(code, at);
  while (WordAt(code, at) == "const" || WordAt(code, at) == "noexcept") at = SkipSpace(code, WordEnd(code, at));
  const std::string_view next = code.substr(at);
  return next.starts_with("{") || next.starts_with(":") || next.starts_with("= default") || next.starts_with("-> ");
}

}  // namespace

bool IsWordCharacter(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

SourceFile::SourceFile(std::filesystem::path path, std::string_view text)
    : path_(std::move(path)),
      hash_(ContentHash(text)),
      code_(BlankComments(text)),
      includes_(FindIncludes(code_)),
      registrations_(FindRegistrations(code_)) {}

bool SourceFile::Has(Registers what, std::string_view op_type) const {
  return std::ranges::any_of(registrations_, [&](const FoundRegistration& registration) {
    return registration.what == what && (op_type.empty() || registration.op_type == op_type);
  });
}

bool SourceFile::Mentions(std::string_view word) const { return FindWord(code_, word, 0) != kNone; }

bool SourceFile::Defines(std::string_view owner, std::string_view name) const {
  const std::string_view code = code_;
  for (size_t at = FindWord(code, name, 0); at != kNone; at = FindWord(code, name, at + 1)) {
    std::string_view before = Trim(code.substr(0, at));
    if (before.ends_with("~")) before.remove_suffix(1);
    if (!owner.empty() && !before.ends_with(std::string(owner) + "::") && !before.ends_with(">::")) continue;
    size_t after = at + name.size();
    if (name == "operator") after = code.find('(', after + 1);
    after = SkipSpace(code, after);
    if (code.substr(after, 1) == "<") after = std::min(code.find_first_of("(;", after), code.size());
    const std::string_view next = code.substr(after, 2);
    if (next.starts_with("(") && BodyFollows(code, after)) return true;
    const bool follows_type = !before.empty() && (IsWordCharacter(before.back()) || before.ends_with("::") ||
                                                  before.find_last_of(">*&") == before.size() - 1);
    const bool has_value = next != "==" && next.find_first_of(owner.empty() ? "={[" : "={[;") == 0;
    if (follows_type && has_value && !before.ends_with("return") && !before.ends_with("->")) return true;
  }
  return false;
}

std::set<std::string> SourceFile::QuotedWords() const {
  std::set<std::string> words;
  for (size_t at = code_.find('"'); at != kNone; at = code_.find('"', at + 1)) {
    const std::string_view word = WordAt(code_, at + 1);
    if (!word.empty() && code_[at + 1 + word.size()] == '"') words.emplace(word);
  }
  return words;
}

std::string SourceFile::Guard() const {
  constexpr std::string_view kOpening = "#ifndef";
  const size_t at = code_.find(kOpening);
  if (at == kNone) return "";
  const std::string macro(WordAt(code_, SkipSpace(code_, at + kOpening.size())));
  return code_.find("#define " + macro) == kNone ? "" : macro;
}

}  // namespace tilecheck
