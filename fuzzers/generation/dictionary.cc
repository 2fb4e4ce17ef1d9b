#include "fuzzers/generation/dictionary.h"

#include <algorithm>

#include "harness/files/cpp_text/scanner.h"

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
  for (const std::string_view text : StringLiterals(source)) {
    if (words.size() < kMaxWords && IsWord(text) && std::ranges::count(words, text) == 0) words.emplace_back(text);
  }
}

}  // namespace tilecheck
