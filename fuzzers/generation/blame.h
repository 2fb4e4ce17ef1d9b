// Which ports and attributes an operator's error message names.
#pragma once

#include <string>
#include <vector>

#include "fuzzers/generation/number_lists.h"

namespace tilecheck {

class Blame {
 public:
  /// An empty reason names nothing.
  explicit Blame(const std::string& reason);

  /// Letter case and underscores do not count. "x" is named by "x" and "xShape", and "gamma" by any word that holds it.
  bool Names(const std::string& name) const;

  /// Sets `blamed` in the case's lists. Any word that starts with "out" names every output.
  void Mark(const Case& test_case, std::vector<NumberList>& lists) const;

 private:
  std::vector<std::string> words_;
};

}  // namespace tilecheck
