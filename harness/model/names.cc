#include "harness/model/names.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <numeric>

namespace tilecheck {
namespace {

size_t EditDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t best = std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter == b[j - 1] ? 0 : 1)});
      diagonal = row[j];
      row[j] = best;
    }
  }
  return row.back();
}

}  // namespace

std::string Lowercase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return lower;
}

std::string FoldName(std::string_view name) {
  std::string folded = Lowercase(name);
  std::erase(folded, '_');
  return folded;
}

std::string_view Trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  const size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

std::vector<std::string> Split(std::string_view text, char separator) {
  std::vector<std::string> pieces;
  for (size_t at = 0; at <= text.size();) {
    const size_t end = std::min(text.find(separator, at), text.size());
    if (const auto piece = Trim(text.substr(at, end - at)); !piece.empty()) pieces.emplace_back(piece);
    at = end + 1;
  }
  return pieces;
}

std::string UnknownName(std::string_view what, std::string_view name, const std::vector<std::string>& known) {
  const std::string head = fmt::format("unknown {} \"{}\"", what, name);
  if (known.empty()) return head + " (there are none)";
  const std::string typed = Lowercase(name.substr(0, 64));
  const auto distance = [&](const std::string& candidate) { return EditDistance(typed, Lowercase(candidate)); };
  const auto& nearest = *std::ranges::min_element(known, {}, distance);
  if (distance(nearest) <= typed.size() / 3) return fmt::format("{} (did you mean \"{}\"?)", head, nearest);
  return fmt::format("{} (known: {})", head, fmt::join(known, ", "));
}

}  // namespace tilecheck
