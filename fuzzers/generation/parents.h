// The accepted cases that new ones are derived from.
#pragma once

#include <vector>

#include "fuzzers/generation/random.h"
#include "harness/model/case.h"

namespace tilecheck {

class Parents {
 public:
  bool Empty() const { return pioneers_.empty(); }

  /// A case that reached something new. It is kept for good.
  void AddPioneer(const Case& accepted) { pioneers_.push_back(accepted); }
  /// Any accepted case. A few such are kept for a while, so that the search can drift where coverage shows no way.
  void AddRecent(Random& random, const Case& accepted);

  /// There must be a pioneer. `suggestion`, if given, is one more candidate. Valid until the next case is added.
  const Case& Pick(Random& random, const Case* suggestion) const;

 private:
  std::vector<Case> pioneers_;
  std::vector<Case> recent_;
};

}  // namespace tilecheck
