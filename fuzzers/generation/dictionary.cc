#include "fuzzers/generation/dictionary.h"

#include <algorithm>

#include "harness/model/names.h"

namespace tilecheck {
namespace {

constexpr size_t kMaxWords = 128;
constexpr size_t kMaxWordLength = 24;

bool IsWord(std::string_view text) {
  return !text.empty() && text.size() <= kMaxWordLength &&
         std::ranges::all_of(text, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '-'; });
}

}  // namespace

void CollectWords(std::string_view source, std::vector<std::string>& words) {
  for (const std::string& line : Split(source, '\n')) {
    if (line.starts_with("#include") || line.starts_with("//")) continue;
    for (size_t open = line.find('"'); open != std::string::npos && words.size() < kMaxWords;) {
      const size_t close = line.find('"', open + 1);
      if (close == std::string::npos) break;
      const std::string text = line.substr(open + 1, close - open - 1);
      if (IsWord(text) && std::ranges::count(words, text) == 0) words.push_back(text);
      open = line.find('"', close + 1);
    }
  }
}

}  // namespace tilecheck
