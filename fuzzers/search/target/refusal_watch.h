// Notices when state left by one call makes an operator refuse what it used to accept.
//
// Every later case would be rejected too, and the search would test nothing. So after a long row of rejections the last
// accepted case is run again. Once an operator has been caught, that is done after every rejection, which tells the
// generator which cases to avoid.
#pragma once

#include <string>
#include <vector>

#include "harness/model/runner.h"

namespace tilecheck {

class RefusalWatch {
 public:
  explicit RefusalWatch(bool caught_before);

  /// Notes the encoded case that has just run. Returns whether Check is due.
  bool Observe(const std::string& encoded_case, bool accepted);

  /// If the last accepted case is now refused: that case, those that ran since, and that case again. Else nothing.
  std::vector<Case> Check(Runner& runner);

 private:
  size_t rejections_per_check_;
  std::vector<std::string> calls_;  // The last accepted case, then the others. Strings past `count_` are spare.
  size_t count_ = 0;
  Outcome outcome_;
};

}  // namespace tilecheck
