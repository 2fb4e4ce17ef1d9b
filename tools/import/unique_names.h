// Names for imported cases, of which many may want the same one.
#pragma once

#include <string>
#include <unordered_map>

namespace tilecheck {

class UniqueNames {
 public:
  /// `wanted` if it is free, else the first free one of `wanted#2`, `wanted#3` and so on. Each name remembers the last
  /// number that it tried, so a table whose rows all have one name costs no more than any other.
  std::string Take(const std::string& wanted) {
    std::string name = wanted;
    while (!last_numbers_.try_emplace(name, 1).second) name = wanted + "#" + std::to_string(++last_numbers_[wanted]);
    return name;
  }

 private:
  std::unordered_map<std::string, size_t> last_numbers_;  // By each name that is taken.
};

}  // namespace tilecheck
