#include "tools/build/kernel/kernel_survey.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <list>

#include "harness/checks/kernel_text/constant_expression.h"
#include "harness/model/names.h"
#include "tools/build/kernel/kernel_source.h"
#include "tools/build/kernel/line_markers.h"
#include "tools/build/kernel/template_arguments.h"

namespace tilecheck {
namespace {

// The tokens with the places that the preprocessor's line markers give them. They borrow `files`.
Tokens PlacedTokens(const std::string& preprocessed, std::list<std::filesystem::path>& files) {
  Tokens tokens;
  int line_shift = 0;
  files.emplace_back();
  for (Tokens& line : Tokenize(preprocessed, nullptr)) {
    if (line[0] != "#") {
      for (Token& token : line) tokens.push_back({std::move(token.text), &files.back(), token.line + line_shift});
    } else if (line.size() >= 3 && !line[1].IsName()) {
      line_shift = std::stoi(line[1].text) - line[0].line - 1;
      files.push_back(PathOfMarker(line[2].text));
    }
  }
  return tokens;
}

// The arguments of each mark of this name.
std::vector<std::vector<TokenSpan>> MarksOf(TokenSpan tokens, std::string_view name) {
  std::vector<std::vector<TokenSpan>> marks;
  for (size_t i = 0; i + 1 < tokens.size(); ++i) {
    if (tokens[i] == name && tokens[i + 1] == "(") marks.push_back(CallArguments(tokens, i + 1));
  }
  return marks;
}

struct EntryFunction {
  const Token* name;
  size_t parameter_count;
  bool is_template;
  TokenSpan text;  // From the start of its declaration to the end of its body.
};

std::vector<EntryFunction> EntryFunctions(TokenSpan tokens) {
  std::vector<EntryFunction> entries;
  bool is_template = false;
  bool is_entry = false;
  size_t start = 0;
  for (size_t i = 0; i + 2 < tokens.size(); ++i) {
    if (tokens[i] == ";" || tokens[i] == "{" || tokens[i] == "}") {
      is_template = is_entry = false;
      start = i + 1;
    }
    is_template |= tokens[i] == "template";
    is_entry |= tokens[i] == "tilecheck_entry";
    if (!is_entry || tokens[i] == "__attribute__" || !tokens[i].IsName() || tokens[i + 1] != "(") continue;
    const size_t end = SkipGroup(tokens, i + 1);
    if (end < tokens.size() && tokens[end] == "{") {
      entries.push_back({&tokens[i], CallArguments(tokens, i + 1).size(), is_template,
                         tokens.subspan(start, SkipGroup(tokens, end) - start)});
    }
  }
  return entries;
}

EntryFunction ChooseEntry(TokenSpan tokens, const std::vector<std::string>& likely_names) {
  const std::vector<EntryFunction> entries = EntryFunctions(tokens);
  for (const std::string& name : likely_names) {
    const auto named = std::ranges::find(entries, FoldName(name),
                                         [](const EntryFunction& entry) { return FoldName(entry.name->text); });
    if (named != entries.end()) return *named;
  }
  if (entries.size() == 1) return entries[0];
  throw KernelSkipped(fmt::format("it defines no __global__ function that is named after {}", likely_names.at(0)));
}

std::string RegisteredStruct(TokenSpan tokens, uint64_t key) {
  const auto value_of = [&](const std::string& name) {
    return name == "TILING_KEY_VAR" ? std::optional(key) : std::nullopt;
  };
  for (const auto& mark : MarksOf(tokens, "tilecheck_struct_if")) {
    if (mark.size() < 2) continue;
    // The condition is a string, which may be written in pieces.
    std::string condition;
    for (const Token& piece : mark[0]) condition += piece.text.substr(1, piece.text.size() - 2) + " ";
    const std::vector<Tokens> lines = Tokenize(condition, nullptr);
    if (!lines.empty() && Evaluate(lines[0], value_of).value_or(0) != 0)
      return Spelling({mark[1].begin(), mark.back().end()});
  }
  for (const auto& mark : MarksOf(tokens, "tilecheck_default_struct")) {
    if (!mark.empty()) return Spelling({mark.front().begin(), mark.back().end()});
  }
  return "";
}

std::optional<device::CoreMix> DeclaredMix(TokenSpan tokens, uint64_t key) {
  for (const auto& mark : MarksOf(tokens, "tilecheck_cores")) {
    if (mark.size() != 2) continue;
    const uint64_t cubes = std::min<uint64_t>(LiteralValue(mark[0]).value_or(0), 1);
    const uint64_t vectors = std::min<uint64_t>(LiteralValue(mark[1]).value_or(1), 2);
    return cubes == 0 ? device::CoreMix{} : device::CoreMix{1, static_cast<uint32_t>(vectors)};
  }
  std::string task;
  for (const auto& mark : MarksOf(tokens, "tilecheck_default_task")) task = Spelling(mark.at(0));
  for (const auto& mark : MarksOf(tokens, "tilecheck_task_of_key")) {
    if (mark.size() == 2 && LiteralValue(mark[0]) == key) task = Spelling(mark[1]);
  }
  if (task.empty()) return std::nullopt;
  if (task.find("_AIC_") == std::string::npos) return device::CoreMix{};
  return device::CoreMix{1, task.ends_with("_1_2") ? 2U : task.ends_with("_1_1") ? 1U : 0U};
}

// TILING_KEY_IS(k) has become `(KEY == (k))`.
std::optional<uint64_t> FirstKeyTested(TokenSpan tokens, uint64_t key) {
  const std::string own_key = fmt::format("{}UL", key);
  for (size_t i = 0; i + 2 < tokens.size(); ++i) {
    if (tokens[i] == own_key && tokens[i + 1] == "==" && tokens[i + 2] == "(")
      return LiteralValue(tokens.subspan(i + 2, SkipGroup(tokens, i + 2) - i - 2));
  }
  return std::nullopt;
}

bool IsNameOfCubeCall(const std::string& name) {
  constexpr std::string_view kNames[] = {"mad",
                                         "Mmad",
                                         "MmadMx",
                                         "Matmul",
                                         "MatmulImpl",
                                         "Gemm",
                                         "Conv2D",
                                         "Conv3D",
                                         "Conv3DBackpropInput",
                                         "Conv3DBackpropFilter"};
  return std::ranges::count(kNames, name) != 0;
}

}  // namespace

KernelSurvey SurveyKernel(const std::string& preprocessed, uint64_t key, const std::vector<std::string>& likely_names) {
  std::list<std::filesystem::path> files;
  const Tokens tokens = PlacedTokens(preprocessed, files);
  const EntryFunction entry = ChooseEntry(tokens, likely_names);
  KernelSurvey survey{.entry = entry.name->text,
                      .entry_location = entry.name->Location(),
                      .parameter_count = entry.parameter_count,
                      .tiling_struct = RegisteredStruct(tokens, key)};
  survey.first_key = FirstKeyTested(tokens, key);
  // Where a file has several kernels, each declares its own task type.
  survey.mix = DeclaredMix(entry.text, key);
  if (!survey.mix && EntryFunctions(tokens).size() == 1) survey.mix = DeclaredMix(tokens, key);

  const auto declarations = MarksOf(tokens, "tilecheck_key_fields");
  if (entry.is_template && !declarations.empty()) {
    // A kernel may include other operators' headers, and with them their keys.
    const auto own = std::ranges::find_if(declarations, [&](const std::vector<TokenSpan>& mark) {
      return !mark.empty() && FoldName(Spelling(mark[0])) == FoldName(likely_names.at(0));
    });
    const auto index = static_cast<size_t>((own != declarations.end() ? own : own - 1) - declarations.begin());
    const auto selections = MarksOf(tokens, "tilecheck_key_rows");
    const TemplateArguments arguments =
        DecodeTemplateKey(key, declarations[index],
                          selections.size() == declarations.size() ? selections[index] : std::vector<TokenSpan>{});
    survey.entry += fmt::format("<{}>", fmt::join(arguments.values, ", "));
    if (!arguments.tiling_struct.empty()) survey.tiling_struct = arguments.tiling_struct;
    if (arguments.mix) survey.mix = arguments.mix;
  }

  for (size_t i = 0; i < tokens.size(); ++i) {
    if (!tokens[i].IsName()) continue;
    survey.names_used.insert(tokens[i].text);
    if (IsNameOfCubeCall(tokens[i].text)) survey.files_naming_cube.insert(*tokens[i].file);
    if (tokens[i] == "Hccl" || tokens[i] == "GetHcclContext") survey.files_naming_hccl.insert(*tokens[i].file);
    if (i == 0 || i + 1 == tokens.size()) continue;
    const bool follows_key = tokens[i - 1] == "struct" || tokens[i - 1] == "class" || tokens[i - 1] == ")";
    if ((follows_key && (tokens[i + 1] == "{" || tokens[i + 1] == ":")) ||
        (tokens[i - 1] == "using" && tokens[i + 1] == "=")) {
      survey.structs_defined.insert(tokens[i].text);
    }
  }
  return survey;
}

KernelSurvey SurveyDirectKernel(const std::string& preprocessed, const std::string& entry) {
  KernelSurvey survey = SurveyKernel(preprocessed, 0, {PlainKernelName(entry)});
  survey.entry = fmt::format("::tilecheck::device::DirectEntry<&{}>", entry);
  survey.parameter_count = 1;
  return survey;
}

std::string PlainKernelName(const std::string& entry) {
  const std::string qualified = entry.substr(0, entry.find('<'));
  return qualified.substr(qualified.rfind(':') + 1);
}

}  // namespace tilecheck
