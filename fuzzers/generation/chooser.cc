#include "fuzzers/generation/chooser.h"

namespace tilecheck {
namespace {

// Old trials fade, because the parents that they were made on get replaced.
constexpr uint16_t kMemory = 512;
// No option is ever given up.
constexpr double kLeastMerit = 0.04;

}  // namespace

double Chooser::Merit(uint64_t key, size_t option) const {
  const Habits::Tally& tally = habits_.tallies[IndexOf(key, option)];
  const double merit = kLeastMerit + (1 - kLeastMerit) * (tally.passed + 1.0) / (tally.tried + 1.5);
  return cautious ? merit * merit : merit;
}

size_t Chooser::Choose(uint64_t key, std::span<const double> priors) {
  size_t chosen = 0;
  double total = 0;
  for (size_t option = 0; option < priors.size(); ++option) {
    const double weight = priors[option] * Merit(key, option);
    total += weight;
    if (Fraction() * total < weight) chosen = option;
  }
  Note(key, chosen);
  return chosen;
}

void Chooser::Learn(bool passed, uint16_t weight) {
  for (const size_t index : trail_) {
    Habits::Tally& tally = habits_.tallies[index];
    tally.tried += weight;
    if (passed) tally.passed += weight;
    if (tally.tried < kMemory) continue;
    tally.tried /= 2;
    tally.passed /= 2;
  }
  trail_.clear();
}

}  // namespace tilecheck
