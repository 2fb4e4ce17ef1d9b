// The accepted cases that new ones are derived from.
#pragma once

#include <unordered_map>
#include <vector>

#include "harness/model/case.h"
#include "harness/model/random.h"

namespace tilecheck {

class Parents {
 public:
  bool Empty() const { return pioneers_.empty(); }

  /// A case that reached something new. It is kept for good.
  void AddPioneer(const Case& accepted) { pioneers_.push_back(accepted); }
  /// Any accepted case. A few such are kept for a while, so that the search can drift where coverage shows no way.
  /// The drift leads to whatever is accepted most easily, so one case of each tiling key is kept beside them.
  void AddRecent(Random& random, const Case& accepted, uint64_t tiling_key);

  /// There must be a pioneer. `suggestion`, if given, is one more candidate. Valid until the next case is added.
  const Case& Pick(Random& random, const Case* suggestion) const;

 private:
  std::vector<Case> pioneers_;
  std::vector<Case> recent_;
  std::vector<Case> one_per_key_;
  std::unordered_map<uint64_t, size_t> place_of_key_;  // In `one_per_key_`.
};

}  // namespace tilecheck
