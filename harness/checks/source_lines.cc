#include "harness/checks/source_lines.h"

#include <cstdlib>
#include <fstream>

#include "harness/model/names.h"

namespace tilecheck {

const std::vector<std::string>& SourceLines::Of(const std::string& file) {
  const auto [entry, is_new] = files_.try_emplace(file);
  if (is_new) {
    std::ifstream source(file);
    for (std::string line; std::getline(source, line);) entry->second.push_back(line);
  }
  return entry->second;
}

std::string SourceLines::LineAt(const std::string& place) {
  const size_t colon = place.find(':', place.rfind('/') + 1);
  if (colon == std::string::npos) return "";
  const std::vector<std::string>& lines = Of(place.substr(0, colon));
  const size_t number = std::strtoul(place.c_str() + colon + 1, nullptr, 10);
  return number >= 1 && number <= lines.size() ? std::string(Trim(lines[number - 1])) : "";
}

}  // namespace tilecheck
