#include "tools/build/project/cmake_values.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <regex.h>

#include <algorithm>
#include <cstring>
#include <filesystem>

#include "harness/model/names.h"

namespace tilecheck {
namespace {

/// Expands `text` up to its end or, inside a reference, up to the closing brace.
std::string TakeExpanded(std::string_view& text, const CMakeVariables& variables, bool in_reference) {
  std::string result;
  while (!text.empty()) {
    if (text.starts_with("${") || text.starts_with("$ENV{")) {
      const bool of_environment = text[1] == 'E';
      text.remove_prefix(text.find('{') + 1);
      const auto found = variables.find(TakeExpanded(text, variables, true));
      if (found != variables.end() && !of_environment) result += found->second;
      continue;
    }
    const bool is_escaped = text[0] == '\\' && text.size() > 1;
    const char c = text[is_escaped ? 1 : 0];
    text.remove_prefix(is_escaped ? 2 : 1);
    if (c == '}' && in_reference && !is_escaped) break;
    if (!is_escaped || c != '\n') result += c;
  }
  return result;
}

bool IsFalseConstant(const std::string& value) {
  const std::string lower = Lowercase(value);
  return lower.empty() || lower == "0" || lower == "off" || lower == "no" || lower == "false" || lower == "n" ||
         lower == "ignore" || lower.ends_with("notfound");
}

bool MatchesPattern(const std::string& text, const std::string& pattern) {
  regex_t compiled;
  if (regcomp(&compiled, pattern.c_str(), REG_EXTENDED | REG_NOSUB) != 0) return false;
  const bool matches = regexec(&compiled, text.c_str(), 0, nullptr, 0) == 0;
  regfree(&compiled);
  return matches;
}

/// A recursive descent over a condition. As in CMake, AND and OR bind equally and from the left.
class Condition {
 public:
  Condition(std::span<const CMakeArgument> words, const CMakeVariables& variables,
            const std::function<bool(const std::string&)>& is_declared)
      : words_(words), variables_(variables), is_declared_(is_declared) {}

  bool Whole() {
    bool value = Term();
    while (!words_.empty() && !Take(")")) {
      const bool is_and = Next().text == "AND";
      const bool right = Term();
      value = is_and ? value && right : value || right;
    }
    return value;
  }

 private:
  CMakeArgument Next() {
    if (words_.empty()) return {"", true};
    CMakeArgument word = words_.front();
    words_ = words_.subspan(1);
    return word;
  }

  bool Sees(std::string_view keyword) const {
    return !words_.empty() && !words_[0].quoted && words_[0].text == keyword;
  }

  bool Take(std::string_view keyword) {
    if (!Sees(keyword)) return false;
    Next();
    return true;
  }

  std::string ValueOf(const CMakeArgument& word) const {
    const auto found = word.quoted ? variables_.end() : variables_.find(word.text);
    return found != variables_.end() ? found->second : word.text;
  }

  bool Term() {
    if (Take("NOT")) return !Term();
    if (Take("(")) return Whole();
    if (Take("DEFINED")) return variables_.contains(Next().text);
    if (Take("TARGET") || Take("COMMAND")) return is_declared_(Next().text);
    if (std::error_code absent; Take("EXISTS")) return std::filesystem::exists(Next().text, absent);
    if (std::error_code absent; Take("IS_DIRECTORY")) return std::filesystem::is_directory(Next().text, absent);
    const CMakeArgument left = Next();
    if (words_.empty() || Sees("AND") || Sees("OR") || Sees(")")) return IsTrue(left);
    const std::string test = Next().text;
    return Compare(ValueOf(left), test, Next());
  }

  bool IsTrue(const CMakeArgument& word) const {
    const std::string lower = Lowercase(word.text);
    if (lower == "on" || lower == "yes" || lower == "true" || lower == "y" || std::strtod(lower.c_str(), nullptr) != 0)
      return true;
    return !word.quoted && variables_.contains(word.text) && !IsFalseConstant(ValueOf(word));
  }

  bool Compare(const std::string& left, const std::string& test, const CMakeArgument& right) const {
    if (test == "MATCHES") return MatchesPattern(left, right.text);
    if (test == "IN_LIST") return std::ranges::count(Split(ValueOf(right), ';'), left) != 0;
    const std::string other = ValueOf(right);
    int order = strverscmp(left.c_str(), other.c_str());
    if (test.starts_with("STR")) {
      order = left.compare(other);
    } else if (!test.starts_with("VERSION_")) {
      const double difference = std::strtod(left.c_str(), nullptr) - std::strtod(other.c_str(), nullptr);
      order = static_cast<int>(difference > 0) - static_cast<int>(difference < 0);
    }
    return test.find(order == 0 ? "EQUAL" : order < 0 ? "LESS" : "GREATER") != std::string::npos;
  }

  std::span<const CMakeArgument> words_;
  const CMakeVariables& variables_;
  const std::function<bool(const std::string&)>& is_declared_;
};

std::string ApplyGenerator(const std::string& name, const std::vector<std::string>& arguments,
                           const GeneratorSettings& settings) {
  const auto truth = [](bool value) { return value ? "1" : "0"; };
  const auto has = [&](const char* value) { return std::ranges::count(arguments, value) != 0; };
  if (arguments.empty()) return name == "COMMA" ? "," : "";
  if (name == "1" || name == "BUILD_INTERFACE") return fmt::format("{}", fmt::join(arguments, ","));
  if (name == "BOOL") return truth(!IsFalseConstant(arguments[0]));
  if (name == "NOT") return truth(arguments[0] != "1");
  if (name == "AND") return truth(!has("0") && !has(""));
  if (name == "OR") return truth(has("1"));
  if (name == "COMPILE_LANGUAGE") return truth(has("CXX") || has("ASC"));
  if (name == "CONFIG") return truth(std::ranges::count(arguments, Lowercase(settings.build_type), Lowercase) != 0);
  // CANN's builds compile host code with g++, on Linux.
  if (name == "CXX_COMPILER_ID") return truth(has("GNU"));
  if (name == "PLATFORM_ID") return truth(has("Linux"));
  if ((name == "STREQUAL" || name == "EQUAL") && arguments.size() == 2) return truth(arguments[0] == arguments[1]);
  if (name == "IF" && arguments.size() == 3) return arguments[arguments[0] == "1" ? 1 : 2];
  const bool is_failed_condition = name.empty() || name == "0" || name == "INSTALL_INTERFACE";
  return settings.unknown_holds && !is_failed_condition ? "1" : "";
}

/// Resolves `text` up to the first of `stops` that lies outside any expression, and leaves that in the text.
std::string TakeResolved(std::string_view& text, std::string_view stops, const GeneratorSettings& settings) {
  std::string result;
  while (!text.empty() && stops.find(text[0]) == std::string_view::npos) {
    if (!text.starts_with("$<")) {
      result += text[0];
      text.remove_prefix(1);
      continue;
    }
    text.remove_prefix(2);
    const std::string name = TakeResolved(text, ":>", settings);
    std::vector<std::string> arguments;
    while (!text.empty() && text[0] != '>') {
      text.remove_prefix(1);
      arguments.push_back(TakeResolved(text, ",>", settings));
    }
    if (!text.empty()) text.remove_prefix(1);
    result += ApplyGenerator(name, arguments, settings);
  }
  return result;
}

}  // namespace

std::vector<CMakeArgument> ExpandArguments(const std::vector<CMakeArgument>& arguments,
                                           const CMakeVariables& variables) {
  std::vector<CMakeArgument> expanded;
  for (const CMakeArgument& argument : arguments) {
    std::string_view text = argument.text;
    std::string value = TakeExpanded(text, variables, false);
    if (argument.quoted) {
      expanded.push_back({std::move(value), true});
      continue;
    }
    for (std::string& item : Split(value, ';')) expanded.push_back({std::move(item)});
  }
  return expanded;
}

bool ConditionHolds(std::span<const CMakeArgument> condition, const CMakeVariables& variables,
                    const std::function<bool(const std::string&)>& is_declared) {
  return Condition(condition, variables, is_declared).Whole();
}

std::vector<std::string> ResolveGeneratorExpressions(std::span<const std::string> items,
                                                     const GeneratorSettings& settings) {
  // An expression may span several items.
  const std::string list = fmt::format("{}", fmt::join(items, ";"));
  std::string_view text = list;
  return Split(TakeResolved(text, "", settings), ';');
}

}  // namespace tilecheck
