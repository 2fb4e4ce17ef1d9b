#include "fuzzers/generation/parents.h"

#include "fuzzers/generation/pace.h"

namespace tilecheck {

void Parents::AddRecent(Random& random, const Case& accepted, uint64_t tiling_key) {
  constexpr size_t kRecentCases = 32;
  // Replacing one on every run would soon leave only the children of a single case.
  constexpr double kReplacedShare = 0.3;
  constexpr double kReplacedShareOfAKey = 0.05;
  // Some operators put sizes in their keys.
  constexpr size_t kMostKeys = 256;
  if (const auto known = place_of_key_.find(tiling_key); known != place_of_key_.end()) {
    if (random.Chance(kReplacedShareOfAKey)) one_per_key_[known->second] = accepted;
  } else if (one_per_key_.size() < kMostKeys) {
    place_of_key_[tiling_key] = one_per_key_.size();
    one_per_key_.push_back(accepted);
  }
  if (recent_.size() < kRecentCases) {
    recent_.push_back(accepted);
  } else if (random.Chance(kReplacedShare)) {
    random.Pick(recent_) = accepted;
  }
}

const Case& Parents::Pick(Random& random, const Case* suggestion) const {
  // This gives about 45% to the suggestion, 25% to the recent cases and 30% to the pioneers.
  constexpr double kShareOfEach = 0.45;
  constexpr double kManyTensorsShare = 0.15;
  // Recent cases share theirs with the cases of the keys, if there are several keys.
  const std::vector<Case>& drifting = one_per_key_.size() > 1 && random.Chance(0.7) ? one_per_key_ : recent_;
  const Case& first = suggestion != nullptr && random.Chance(kShareOfEach) ? *suggestion
                      : !recent_.empty() && random.Chance(kShareOfEach)    ? random.Pick(drifting)
                                                                           : random.Pick(pioneers_);
  if (TensorsIn(first) <= kManyTensors || random.Chance(kManyTensorsShare)) return first;
  // Of two parents the one with fewer tensors is taken, since it runs faster.
  const Case& second = random.Pick(pioneers_);
  return TensorsIn(second) < TensorsIn(first) ? second : first;
}

}  // namespace tilecheck
