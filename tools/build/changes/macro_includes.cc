#include "tools/build/changes/macro_includes.h"

#include <algorithm>

#include "harness/model/names.h"
#include "tools/build/host/compiler_flags.h"

namespace tilecheck {
namespace {

/// Takes `word`, and the blanks after it, off the front of `text` if it stands there.
bool TakeWord(std::string_view& text, std::string_view word) {
  if (!text.starts_with(word)) return false;
  if (IsWordCharacter(word.back()) && text.size() > word.size() && IsWordCharacter(text[word.size()])) return false;
  text = Trim(text.substr(word.size()));
  return true;
}

std::vector<std::string> MacroValues(const std::string& macro, const std::vector<const SourceFile*>& files,
                                     const std::vector<std::string>& flags) {
  std::vector<std::string> values;
  for (const std::string& definition : Definitions(flags)) {
    if (definition.starts_with(macro + "=")) values.push_back(definition.substr(macro.size() + 1));
  }
  for (const SourceFile* file : files) {
    if (!file->Mentions(macro)) continue;
    for (const std::string& line : Split(file->Code(), '\n')) {
      std::string_view rest = line;
      if (TakeWord(rest, "#") && TakeWord(rest, "define") && TakeWord(rest, macro)) values.emplace_back(rest);
    }
  }
  return values;
}

}  // namespace

std::optional<std::vector<Include>> HeadersNamedBy(const std::string& macro,
                                                   const std::vector<const SourceFile*>& files,
                                                   const std::vector<std::string>& flags) {
  std::vector<Include> headers;
  std::set<std::string> seen;
  for (std::vector<std::string> pending = {macro}; !pending.empty();) {
    const std::string text = std::move(pending.back());
    pending.pop_back();
    if (!seen.insert(text).second) continue;
    if (text.size() > 2 && (text[0] == '"' || text[0] == '<')) {
      headers.push_back({text.substr(1, text.size() - 2), text[0] == '"'});
      continue;
    }
    if (text.empty() || !std::ranges::all_of(text, IsWordCharacter)) return std::nullopt;
    const std::vector<std::string> values = MacroValues(text, files, flags);
    if (values.empty()) return std::nullopt;
    pending.insert(pending.end(), values.begin(), values.end());
  }
  return headers;
}

}  // namespace tilecheck
