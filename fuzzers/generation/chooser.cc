#include "fuzzers/generation/chooser.h"

namespace tilecheck {
namespace {

// Old trials fade, because the parents that they were made on get replaced.
constexpr uint16_t kMemory = 512;
// No option is ever given up.
constexpr double kLeastMerit = 0.04;

}  // namespace

double Chooser::Merit(Question question, size_t option) const {
  const OptionTallies::Tally& tally = tallies_.tallies[IndexOf(question, option)];
  // The added 1 and 1.5 give an option that was never tried a merit of two thirds.
  const double merit = kLeastMerit + (1 - kLeastMerit) * (tally.passed + 1.0) / (tally.tried + 1.5);
  return cautious ? merit * merit : merit;
}

void Chooser::Learn(bool passed, uint16_t weight) {
  for (const size_t index : trail_) {
    OptionTallies::Tally& tally = tallies_.tallies[index];
    tally.tried += weight;
    if (passed) tally.passed += weight;
    if (tally.tried < kMemory) continue;
    tally.tried /= 2;
    tally.passed /= 2;
  }
  trail_.clear();
}

}  // namespace tilecheck
