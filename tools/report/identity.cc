#include "tools/report/identity.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>

#include "harness/files/text_file.h"
#include "harness/model/names.h"

namespace tilecheck {
namespace {

// Baselines store what this returns, so it is part of their format, and looks at the one line alone.
std::string CodeOf(std::string line) {
  line.erase(std::min(line.find("//"), line.size()));
  for (size_t start = 0; (start = line.find("/*", start)) != std::string::npos;) {
    const size_t end = line.find("*/", start + 2);
    line.erase(start, end == std::string::npos ? end : end + 2 - start);
  }
  // Comments in GBK are common, and may leave bytes that no JSON file can hold.
  std::ranges::replace_if(line, [](unsigned char c) { return c < ' ' || c > '~'; }, ' ');
  return fmt::format("{}", fmt::join(Split(line, ' '), " "));
}

std::string WithoutSpaces(std::string text) {
  std::erase(text, ' ');
  return text;
}

// `unsigned int ops::(anonymous namespace)::Split<int>(long) const` gives `Split`.
std::string BareName(const std::string& function) {
  std::string name;
  int depth = 0;
  for (const char c :
       function.substr(0, function.rfind(')') == std::string::npos ? function.size() : function.rfind(')'))) {
    if (c == '(' || c == '<') ++depth;
    if (depth == 0) name += c;
    if ((c == ')' || c == '>') && depth > 0) --depth;
  }
  return name.substr(name.find_last_of(": ") + 1);
}

// A brace in the first column ends the function above.
uint64_t CopiesAbove(const std::vector<std::string>& lines, size_t line) {
  const std::string code = WithoutSpaces(CodeOf(lines[line - 1]));
  uint64_t copies = 0;
  for (size_t i = line - 1; i > 0 && !lines[i - 1].starts_with('}'); --i)
    copies += WithoutSpaces(CodeOf(lines[i - 1])) == code ? 1 : 0;
  return copies;
}

// The step's line, with `@` in front of the call, since one line can hold two calls of a helper.
std::string CodeOfStep(const std::string& step) {
  const SourcePlace place = SourcePlace::OfStep(step);
  const std::vector<std::string> lines = ReadSourceLines(place.file);
  if (place.line == 0 || place.line > lines.size()) return place.file.filename();
  std::string line = lines[place.line - 1];
  if (place.column != 0 && place.column <= line.size()) line.insert(place.column - 1, "@");
  const uint64_t copies = CopiesAbove(lines, place.line);
  return copies == 0 ? CodeOf(line) : fmt::format("{} (copy {})", CodeOf(line), copies);
}

std::string Calls(const Identity& identity) { return WithoutSpaces(fmt::format("{}", fmt::join(identity.via, "\n"))); }

// Takes the number after the last colon off the text.
uint64_t TakeNumber(std::string& text) {
  const size_t colon = text.rfind(':');
  if (colon == std::string::npos) return 0;
  const uint64_t number = std::strtoull(text.c_str() + colon + 1, nullptr, 10);
  text.erase(colon);
  return number;
}

}  // namespace

SourcePlace SourcePlace::Of(const Finding& finding) {
  std::string text = finding.location;
  const uint64_t line = TakeNumber(text);
  return {text, line};
}

SourcePlace SourcePlace::OfStep(const std::string& step) {
  std::string text = step;
  const uint64_t column = TakeNumber(text);
  const uint64_t line = TakeNumber(text);
  return {text, line, column};
}

std::vector<std::string> ReadSourceLines(const std::filesystem::path& file) {
  std::vector<std::string> lines;
  std::ifstream source(file);
  for (std::string line; std::getline(source, line);) {
    if (line.ends_with('\r')) line.pop_back();
    lines.push_back(line);
  }
  return lines;
}

Identity Identity::Of(const std::string& op, const Finding& finding) {
  const SourcePlace place = SourcePlace::Of(finding);
  Identity identity{op, ToString(finding.kind), finding.subject, place.file.filename(), BareName(finding.function)};
  for (const std::string& step : finding.trail) identity.via.push_back(CodeOfStep(step));
  const std::vector<std::string> lines = ReadSourceLines(place.file);
  if (place.line == 0 || place.line > lines.size()) return identity;
  identity.code = CodeOf(lines[place.line - 1]);
  identity.repeat = CopiesAbove(lines, place.line);
  return identity;
}

std::string Identity::Id() const {
  const std::string line =
      fmt::format("{}\n{}\n{}\n{}\n{}\n{}\n{}", op, kind, subject, file, function, WithoutSpaces(code), repeat);
  return ContentHash(via.empty() ? line : line + "\n" + Calls(*this));
}

bool Identity::IsAtLineOf(const Identity& other) const {
  if (op != other.op || kind != other.kind || subject != other.subject || repeat != other.repeat ||
      WithoutSpaces(code) != WithoutSpaces(other.code)) {
    return false;
  }
  return code.empty() ? file == other.file && function == other.function
                      : file == other.file || function == other.function;
}

bool Identity::IsRenamed(const Identity& other) const {
  return IsAtLineOf(other) && (via.empty() || Calls(*this) == Calls(other));
}

bool Identity::IsShownAgainAs(const Identity& now) const {
  if (!IsAtLineOf(now)) return false;
  if (via.empty() || !JudgesThePlan(ParseFindingKind(kind))) return true;
  return !now.via.empty() && WithoutSpaces(via[0]) == WithoutSpaces(now.via[0]);
}

}  // namespace tilecheck
