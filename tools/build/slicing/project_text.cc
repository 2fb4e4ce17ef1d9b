#include "tools/build/slicing/project_text.h"

#include <algorithm>

#include "harness/checks/kernel_text/macro_table.h"
#include "harness/model/error.h"

namespace tilecheck {
namespace {

Tokens AsTokens(WordSpan words) {
  const std::vector<Tokens> lines = Tokenize(JoinWords(words), nullptr);
  return lines.empty() ? Tokens{} : lines[0];
}

}  // namespace

bool IsDeviceKeyword(std::string_view word) {
  return word == "__global__" || word == "__aicore__" || word == "__host_aicore__" || word == "__aicpu__" ||
         word == "__callee__" || word.starts_with("__simt_") || word.starts_with("__simd_");
}

std::optional<size_t> EndOfLaunchSettings(WordSpan words, size_t index) {
  if (index == 0 || index + 1 >= words.size() || words[index] != "<<" || words[index + 1] != "<" ||
      words[index - 1] == "operator") {
    return std::nullopt;
  }
  for (size_t i = index + 2; i + 2 < words.size(); i = words[i] == "(" ? AfterBrackets(words, i) : i + 1) {
    if (words[i] == ">>" && words[i + 1] == ">" && words[i + 2] == "(") return i;
  }
  return std::nullopt;
}

ProjectText::ProjectText() {
  static const ParsedSource kToolkit("#define ACLRT_LAUNCH_KERNEL(kernel) aclrtlaunch_##kernel");
  macro_definitions_.emplace(kToolkit.Macros()[0][0], kToolkit.Macros()[0]);
}

const ParsedSource& ProjectText::Add(const std::filesystem::path& file, const std::string& text) {
  const auto [entry, is_new] = files_.try_emplace(file, text);
  const ParsedSource& source = entry->second;
  if (!is_new) return source;
  for (const std::vector<std::string_view>& macro : source.Macros()) macro_definitions_.emplace(macro[0], macro);
  for (const Declaration& declaration : source.Declarations()) {
    if (declaration.kind == Declaration::Kind::kType)
      classes_.insert(declaration.names.begin(), declaration.names.end());
  }
  if (!source.Macros().empty()) expansions_.clear();
  return source;
}

std::string ProjectText::Expand(WordSpan words) const {
  // A table of only the macros that these words reach keeps its limits on size from adding up over a project.
  MacroTable table;
  std::set<std::string_view> seen;
  for (std::vector<std::string_view> open(words.begin(), words.end()); !open.empty();) {
    const auto [first, last] = macro_definitions_.equal_range(open.back());
    open.pop_back();
    if (first == last || !seen.insert(first->first).second) continue;
    for (auto definition = first; definition != last; ++definition) {
      table.Define(AsTokens(definition->second));
      open.insert(open.end(), definition->second.begin() + 1, definition->second.end());
    }
  }
  if (seen.empty()) return JoinWords(words);
  std::string text;
  try {
    for (const Token& token : table.Expand(AsTokens(words))) text += token.text + ' ';
  } catch (const InputError&) {
    return JoinWords(words);  // What the macros name is then left out, and the compiler says so.
  }
  return text;
}

const ParsedSource& ProjectText::Expansion(const Declaration& macro_call) const {
  const auto known = expansions_.find(&macro_call);
  return known != expansions_.end() ? known->second
                                    : expansions_.try_emplace(&macro_call, Expand(macro_call.words)).first->second;
}

// A macro that is defined once for the host and once for the device marks a function that both can call.
bool ProjectText::MarksDeviceOnly(std::string_view word) const {
  if (IsDeviceKeyword(word)) return word != "__host_aicore__";
  const auto [first, last] = macro_definitions_.equal_range(word);
  return first != last && std::all_of(first, last, [](const auto& definition) {
           const WordSpan body = BodyOfMacro(definition.second);
           const auto has = [&](std::string_view part) { return std::ranges::count(body, part) != 0; };
           return std::ranges::any_of(body, IsDeviceKeyword) && !has("__host__") && !has("__host_aicore__") &&
                  !has("{");
         });
}

std::vector<Declaration> ProjectText::DeviceFunctionsIn(WordSpan words) const {
  std::vector<Declaration> functions;
  for (size_t i = 0, start = 0; i < words.size(); ++i) {
    if (words[i] == ";" || words[i] == "{" || words[i] == "}" || words[i] == ":") start = i + 1;
    if (!MarksDeviceOnly(words[i])) continue;
    Declaration function = ReadDeclaration(words.subspan(start));
    if (function.kind != Declaration::Kind::kFunction) continue;
    const WordSpan head = function.words.first(function.parameters.value_or(0));
    const bool is_for_both = std::ranges::count(head, "__host__") + std::ranges::count(head, "constexpr") != 0;
    i = std::max(i, start + function.words.size() - 1);
    start = i + 1;
    if (!is_for_both) functions.push_back(std::move(function));
  }
  return functions;
}

}  // namespace tilecheck
