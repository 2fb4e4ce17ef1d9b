#include "tools/build/kernel/line_markers.h"

#include <charconv>
#include <ranges>
#include <set>
#include <string>

namespace tilecheck {

std::filesystem::path PathOfMarker(std::string_view literal) {
  constexpr size_t kOctalDigits = 3;
  std::string path;
  for (size_t i = 1; i + 1 < literal.size(); ++i) {
    if (literal[i] != '\\') {
      path += literal[i];
      continue;
    }
    const std::string_view digits = literal.substr(++i, kOctalDigits);
    if (unsigned byte = 0; std::from_chars(digits.begin(), digits.end(), byte, 8).ec == std::errc()) {
      path += static_cast<char>(byte);
      i += kOctalDigits - 1;
    } else {
      path += literal[i] == 't' ? '\t' : literal[i] == 'n' ? '\n' : literal[i];
    }
  }
  return path;
}

std::vector<std::filesystem::path> FilesOfMarkers(std::string_view preprocessed) {
  std::set<std::string_view> literals;
  for (const auto line : std::views::split(preprocessed, '\n')) {
    const std::string_view marker(line.data(), line.size());
    const size_t quote = marker.find('"');
    // Names such as <built-in> are no files.
    if (!marker.starts_with("# ") || quote == std::string_view::npos || marker.substr(quote + 1).starts_with('<'))
      continue;
    literals.insert(marker.substr(quote, marker.rfind('"') - quote + 1));
  }
  std::vector<std::filesystem::path> files;
  files.reserve(literals.size());
  for (const std::string_view literal : literals) files.push_back(PathOfMarker(literal));
  return files;
}

}  // namespace tilecheck
