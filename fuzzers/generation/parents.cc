#include "fuzzers/generation/parents.h"

#include "fuzzers/generation/pace.h"

namespace tilecheck {

void Parents::AddRecent(Random& random, const Case& accepted) {
  constexpr size_t kRecentCases = 32;
  // Replacing one on every run would soon leave only the children of a single case.
  constexpr double kReplacedShare = 0.3;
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
  const Case& first = suggestion != nullptr && random.Chance(kShareOfEach) ? *suggestion
                      : !recent_.empty() && random.Chance(kShareOfEach)    ? random.Pick(recent_)
                                                                           : random.Pick(pioneers_);
  if (TensorsIn(first) <= kManyTensors || random.Chance(kManyTensorsShare)) return first;
  // Of two parents the one with fewer tensors is taken, since it runs faster.
  const Case& second = random.Pick(pioneers_);
  return TensorsIn(second) < TensorsIn(first) ? second : first;
}

}  // namespace tilecheck
