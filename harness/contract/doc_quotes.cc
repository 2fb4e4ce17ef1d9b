#include "harness/contract/doc_quotes.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>
#include <sstream>

#include "harness/files/json.h"
#include "harness/files/text_file.h"
#include "harness/model/names.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMostQuotes = 3;
constexpr size_t kLongestQuoteBytes = 400;

std::set<fs::path> MarkdownFiles(const fs::path& folder) {
  std::set<fs::path> files;
  for (const fs::path& home : {folder, folder / "docs"}) {
    std::error_code missing;
    for (const fs::directory_entry& entry : fs::directory_iterator(home, missing)) {
      if (entry.is_regular_file() && Lowercase(entry.path().extension().string()) == ".md") files.insert(entry.path());
    }
  }
  return files;
}

// Tags go, the cells of a table are parted by bars, and white space becomes single spaces.
std::string WithoutMarkup(std::string_view text) {
  std::string plain;
  const auto add_space = [&] {
    if (!plain.empty() && plain.back() != ' ') plain += ' ';
  };
  for (size_t at = 0; at < text.size(); ++at) {
    const std::string_view rest = text.substr(at);
    const bool may_be_tag = rest.size() > 1 && rest[0] == '<' && (rest[1] == '/' || (rest[1] >= 'a' && rest[1] <= 'z'));
    const size_t end = may_be_tag ? rest.find_first_of("<>", 1) : std::string_view::npos;
    if (end != std::string_view::npos && rest[end] == '>') {
      add_space();
      if (rest.starts_with("</td")) plain += "| ";
      at += end;
    } else if (std::isspace(static_cast<unsigned char>(rest[0])) != 0) {
      add_space();
    } else if (!rest.starts_with("\\_")) {
      plain += rest[0];
    }
  }
  return std::string(Trim(plain));
}

// Blocks of code are examples and signatures, which name everything and limit nothing.
std::vector<DocQuote> PassagesOf(const fs::path& file) {
  std::vector<DocQuote> passages;
  std::istringstream lines(ReadFile(file));
  bool in_code = false;
  bool in_row = false;
  size_t number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    in_code ^= Trim(line).starts_with("```");
    if (in_code) continue;
    const bool starts_row = line.find("<tr") != std::string::npos;
    if (starts_row || !in_row) passages.push_back({file, number});
    passages.back().text += line + " ";
    in_row = (in_row || starts_row) && line.find("</tr") == std::string::npos;
  }
  for (DocQuote& passage : passages) passage.text = WithoutMarkup(passage.text);
  return passages;
}

std::vector<std::string> FoldedWords(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char byte) { return byte >= 0x80 || (std::isalnum(byte) == 0 && byte != '_'); }, ' ');
  return Split(FoldName(text), ' ');
}

// A passage that has more of the names says more. Of two with as many, the better starts with the first name, as the
// row about it does, or else holds a number or a comparison, as a limit does.
std::tuple<int, bool, bool> MeritOfPassage(const DocQuote& passage, const std::vector<std::string>& names) {
  const std::vector<std::string> words = FoldedWords(passage.text);
  int found = 0;
  bool is_about_first = false;
  for (const std::string& name : names) {
    const std::string folded = FoldName(name);
    const auto word =
        std::ranges::find_if(words, [&](const auto& it) { return it == folded || it == folded + "optional"; });
    found += word == words.end() ? 0 : &name == names.data() ? 2 : 1;
    is_about_first |= &name == names.data() && word != words.end() && word == words.begin();
  }
  const auto is_number = [](const std::string& word) {
    return word.find_first_not_of("0123456789") == std::string::npos;
  };
  return {found, is_about_first,
          std::ranges::any_of(words, is_number) || passage.text.find_first_of("<>=") != std::string::npos};
}

void CutShort(std::string& text) {
  if (text.size() <= kLongestQuoteBytes) return;
  size_t end = kLongestQuoteBytes;
  while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xc0) == 0x80) --end;  // Not within a character.
  text.replace(end, std::string::npos, "...");
}

}  // namespace

std::vector<DocQuote> QuoteDocs(const fs::path& folder, const std::vector<std::string>& names) {
  std::multimap<std::tuple<int, bool, bool>, DocQuote, std::greater<>> ranked;
  for (const fs::path& file : MarkdownFiles(folder)) {
    for (DocQuote& passage : PassagesOf(file)) {
      const auto merit = MeritOfPassage(passage, names);
      if (std::get<0>(merit) > 0) ranked.emplace(merit, std::move(passage));
    }
  }
  std::vector<DocQuote> quotes;
  for (auto& [merit, passage] : ranked) {
    CutShort(passage.text);
    passage.text = ValidUtf8(passage.text);
    if (std::ranges::count(quotes, passage.text, &DocQuote::text) == 0) quotes.push_back(std::move(passage));
    if (quotes.size() == kMostQuotes) break;
  }
  return quotes;
}

}  // namespace tilecheck
