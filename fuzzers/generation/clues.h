// What a run tells about why the operator went the way it did.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace tilecheck {

struct Comparison {
  int64_t left = 0;
  int64_t right = 0;
  uint64_t address = 0;  ///< Of the code that made it.
};

struct Clues {
  std::vector<Comparison> comparisons{};                       ///< Of unequal integers, the latest last.
  std::vector<std::pair<std::string, std::string>> strings{};  ///< Unequal strings that were compared.
  std::string reason{};                                        ///< The error that the operator logged.
};

struct ComparisonCounts {
  uint64_t all = 0;      ///< A measure of the operator's work that does not depend on a clock.
  uint32_t matches = 0;  ///< See RunDepth.
};

/// How far a run got.
struct RunDepth {
  uint32_t edges = 0;  ///< The branches of the operator's code that it took.
  /// Its comparisons that found two numbers equal. A loop that checks one dim after another takes no new branch as it
  /// gets further, but this grows.
  uint32_t matches = 0;
};

}  // namespace tilecheck
