#include "tools/build/host/source_file.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "harness/files/byte_order_mark.h"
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

bool NamesDeviceMacro(std::string_view text) {
  return text.find("__CCE_AICORE__") != kNone || text.find("__NPU_ARCH__") != kNone;
}

/// Whether the condition is sure to be false on the host.
bool NeedsDevice(std::string_view condition) {
  return NamesDeviceMacro(condition) && condition.find_first_of("!<\\") == kNone &&
         std::ranges::all_of(Split(condition, '|'), NamesDeviceMacro);
}

/// The header that `text` starts by naming, in quotes or angle brackets.
std::optional<Include> NamedHeader(std::string_view text) {
  if (text.size() <= 2 || (text[0] != '"' && text[0] != '<')) return std::nullopt;
  return Include{std::string(text.substr(1, text.find_first_of("\">", 1) - 1)), text[0] == '"'};
}

std::vector<Include> FindHeaderTests(std::string_view code) {
  std::vector<Include> tested;
  for (size_t at = FindWord(code, "__has_include", 0); at != kNone; at = FindWord(code, "__has_include", at + 1)) {
    const size_t argument = std::min(code.find_first_not_of(" \t(", WordEnd(code, at)), code.size());
    if (const auto header = NamedHeader(code.substr(argument))) tested.push_back(*header);
  }
  return tested;
}

Inclusions FindInclusions(std::string_view code) {
  struct Conditional {
    bool skipped;
    bool else_skipped;
  };
  std::vector<Conditional> open;
  Inclusions found{.tested = FindHeaderTests(code)};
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
    } else if (directive == "include" || directive == "include_next") {
      if (const auto header = NamedHeader(rest)) {
        (std::ranges::any_of(open, &Conditional::skipped) ? found.device : found.host).push_back(*header);
      } else {
        found.by_macro.emplace_back(rest);
      }
    }
  }
  return found;
}

bool InDirective(std::string_view code, size_t at) {
  size_t start = code.rfind('\n', at);
  while (start != kNone && start > 1 && (code[start - 1] == '\\' || code.substr(start - 2, 2) == "\\\r")) {
    start = code.rfind('\n', start - 1);
  }
  return code[SkipSpace(code, start + 1)] == '#';
}

/// Whether the OpDef `type` may be the one that calls `setter`, in a file that may hold several. A call belongs to the
/// class or constructor that starts last before it. One that belongs to no class with an OP_ADD, such as a base
/// class, counts for all.
bool MayCall(std::string_view code, const std::string& type, std::string_view setter) {
  if (FindWord(code, setter, 0) == kNone) return false;
  std::set<std::string_view> callers;
  std::set<std::string_view> added;
  std::string_view owner;
  std::string_view last;
  std::string_view before_last;
  while (!code.empty()) {
    const SourcePiece piece = TakePiece(code);
    if (piece.IsGap()) continue;
    if (last == "class" || last == "struct" || (last == "::" && before_last == piece.text)) owner = piece.text;
    if (before_last == "OP_ADD") added.insert(piece.text);
    if (piece.text == setter) callers.insert(owner);
    before_last = std::exchange(last, piece.text);
  }
  return callers.contains(type) || !std::ranges::includes(added, callers);
}

std::vector<FoundRegistration> FindRegistrations(std::string_view code) {
  std::vector<FoundRegistration> found;
  for (const std::string_view part :
       {"IMPL_OP", "OP_ADD", "TILING_TEMPLATE", "REGISTER_OP_TILING", "TILECHECK_ADAPTER"}) {
    for (size_t at = code.find(part); at != kNone; at = code.find(part, at + 1)) {
      const std::string_view macro = WordAt(code, WordStart(code, at));
      const size_t open = SkipSpace(code, WordEnd(code, at));
      if (code.substr(open, 1) != "(" || InDirective(code, at)) continue;
      const std::string type(WordAt(code, std::min(code.find_first_not_of(" \t\r\n\"", open + 1), code.size())));
      const std::string_view statement = code.substr(open, code.find(';', open) - open);
      if (macro == "OP_ADD") {
        found.push_back({Registers::kDefinition, type});
        if (MayCall(code, type, "SetTiling")) found.push_back({Registers::kTiling, type});
        if (MayCall(code, type, "SetInferShape")) found.push_back({Registers::kInference, type});
      } else if (macro == "REGISTER_OP_TILING" || macro.starts_with("REGISTER_OP_TILING_V")) {
        found.push_back({Registers::kTiling, type});
      } else if (macro == "TILECHECK_ADAPTER") {
        for (const Registers what :
             {Registers::kAdapter, Registers::kDefinition, Registers::kTiling, Registers::kInference}) {
          found.push_back({what, type});
        }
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

SourceFile::SourceFile(std::filesystem::path path, std::string_view text)
    : path_(std::move(path)),
      hash_(ContentHash(text)),
      code_(BlankComments(WithoutByteOrderMark(text))),
      inclusions_(FindInclusions(code_)),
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
  for (const std::string_view text : StringLiterals(code_)) {
    if (!text.empty() && std::ranges::all_of(text, IsWordCharacter)) words.emplace(text);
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
