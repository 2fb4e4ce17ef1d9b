#include "tools/build/kernel/template_arguments.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "fakers/host/template_key/key_layout.h"
#include "harness/checks/kernel_text/constant_expression.h"
#include "harness/files/cpp_text/scanner.h"
#include "tools/build/kernel/kernel_source.h"
#include "tools/build/kernel/variant.h"

namespace tilecheck {
namespace {

// One use of a macro such as ASCENDC_TPL_UINT_DECL or ASCENDC_TPL_BOOL_SEL.
struct FieldMacro {
  std::string kind;  // "UINT" or "BOOL".
  std::vector<TokenSpan> arguments;
};

// They may follow each other with or without commas.
std::vector<FieldMacro> FieldMacrosIn(TokenSpan tokens) {
  constexpr std::string_view kPrefix = "ASCENDC_TPL_";
  std::vector<FieldMacro> macros;
  for (size_t i = 0; i + 1 < tokens.size(); ++i) {
    const std::string& name = tokens[i].text;
    if (!name.starts_with(kPrefix) || tokens[i + 1] != "(") continue;
    macros.push_back({name.substr(kPrefix.size(), name.rfind('_') - kPrefix.size()), CallArguments(tokens, i + 1)});
    i = SkipGroup(tokens, i + 1) - 1;
  }
  std::erase_if(macros, [](const FieldMacro& macro) { return macro.arguments.empty(); });
  return macros;
}

// Nothing if one of them is not a plain number.
std::optional<ValueList> ListedValues(const FieldMacro& macro, size_t first) {
  std::vector<uint64_t> numbers;
  for (size_t i = first; i < macro.arguments.size(); ++i) {
    if (macro.arguments[i].empty()) continue;  // The list ends with a comma.
    const std::optional<uint64_t> number = LiteralValue(macro.arguments[i]);
    if (!number || (macro.kind == "DATATYPE" && *number >= ASCENDC_TPL_INPUT(0))) return std::nullopt;
    numbers.push_back(*number);
  }
  return ValueList::From(numbers, macro.kind == "UINT");
}

device::CoreMix MixOfTask(uint64_t task) {
  switch (task) {
    case ASCENDC_TPL_AIC_ONLY:
    case ASCENDC_TPL_MIX_AIC_1_0: return {1, 0};
    case ASCENDC_TPL_MIX_AIC_1_1: return {1, 1};
    case ASCENDC_TPL_MIX_AIC_1_2: return {1, 2};
    default: return {};
  }
}

// Takes the field's bits off the low end of the key.
uint64_t TakeField(const FieldMacro& field, uint64_t& key) {
  uint64_t bits = field.kind == "BOOL" ? 1 : 8;
  if (field.kind == "UINT") bits = field.arguments.size() > 1 ? LiteralValue(field.arguments[1]).value_or(0) : 0;
  const uint64_t stored = bits < 64 ? key & ((uint64_t{1} << bits) - 1) : key;
  key = bits < 64 ? key >> bits : 0;
  if (field.kind != "UINT") return stored;
  const std::optional<ValueList> values = ListedValues(field, 2);
  const std::optional<uint64_t> value = values && bits != 0 ? values->At(stored) : std::nullopt;
  if (value) return *value;
  throw KernelSkipped(fmt::format("the field {} of the tiling key holds none of the numbers that it is declared with",
                                  Spelling(field.arguments[0])));
}

void ReadRow(const std::vector<FieldMacro>& row, TemplateArguments& arguments) {
  for (const FieldMacro& entry : row) {
    if (entry.kind == "TILING_STRUCT") arguments.tiling_struct = Spelling(entry.arguments[0]);
    if (entry.kind == "KERNEL_TYPE") arguments.mix = MixOfTask(LiteralValue(entry.arguments[0]).value_or(0));
  }
}

}  // namespace

std::string Spelling(TokenSpan tokens) {
  std::string text;
  for (const Token& token : tokens) {
    if (!text.empty() && IsWordCharacter(text.back()) && IsWordCharacter(token.text[0])) text += ' ';
    text += token.text;
  }
  return text;
}

std::optional<uint64_t> LiteralValue(TokenSpan expression) {
  return Evaluate(expression, [](const std::string& name) -> std::optional<uint64_t> {
    if (name == "true" || name == "false") return name == "true" ? 1 : 0;
    return std::nullopt;
  });
}

TemplateArguments DecodeTemplateKey(uint64_t key, const std::vector<TokenSpan>& declaration,
                                    const std::vector<TokenSpan>& rows) {
  TemplateArguments arguments;
  std::map<std::string, uint64_t> value_of_field;
  for (const TokenSpan argument : declaration) {
    for (const FieldMacro& field : FieldMacrosIn(argument)) {
      const uint64_t value = TakeField(field, key);
      value_of_field[Spelling(field.arguments[0])] = value;
      if (field.kind == "KERNEL_TYPE") arguments.mix = MixOfTask(value);
      arguments.values.push_back(field.kind == "DATATYPE" ? KernelTypeName(static_cast<DataType>(value))
                                                          : std::to_string(value));
    }
  }
  const auto allows = [&](const FieldMacro& entry) {
    const auto value = value_of_field.find(Spelling(entry.arguments[0]));
    const std::optional<ValueList> listed = ListedValues(entry, 1);
    return value == value_of_field.end() || !listed || listed->IndexOf(value->second).has_value();
  };
  for (const TokenSpan listed_rows : rows) {
    for (const FieldMacro& row : FieldMacrosIn(listed_rows)) {
      const auto entries = FieldMacrosIn({row.arguments.front().begin(), row.arguments.back().end()});
      if (!std::ranges::all_of(entries, allows)) continue;
      ReadRow(entries, arguments);
      return arguments;
    }
  }
  return arguments;
}

}  // namespace tilecheck
