#include "harness/files/python_json.h"

#include <algorithm>

namespace tilecheck {

Json ParsePythonJson(std::string_view text, const std::string& source) {
  using Spelling = std::pair<std::string_view, std::string_view>;
  constexpr Spelling kSpellings[] = {{"Infinity", "\"inf\""}, {"-Infinity", "\"-inf\""}, {"NaN", "\"nan\""}};
  std::string strict;
  strict.reserve(text.size());
  for (bool in_string = false; !text.empty();) {
    const auto starts_text = [&](const Spelling& spelling) { return text.starts_with(spelling.first); };
    const Spelling* special = in_string ? std::end(kSpellings) : std::ranges::find_if(kSpellings, starts_text);
    if (special != std::end(kSpellings)) {
      strict += special->second;
      text.remove_prefix(special->first.size());
      continue;
    }
    const std::string_view piece = text.substr(0, in_string && text[0] == '\\' ? 2 : 1);
    if (piece == "\"") in_string = !in_string;
    strict += piece;
    text.remove_prefix(piece.size());
  }
  return ParseJson(strict, source);
}

}  // namespace tilecheck
