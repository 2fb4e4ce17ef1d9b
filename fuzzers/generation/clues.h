// What a run tells about why the operator went the way it did.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace tilecheck {

struct Comparison {
  int64_t left = 0;
  int64_t right = 0;
};

struct Clues {
  std::vector<Comparison> comparisons{};  ///< Of unequal integers, the latest last.
  std::vector<std::string> strings{};     ///< Both sides of string comparisons.
  std::string reason{};                   ///< The error that the operator logged.
};

}  // namespace tilecheck
