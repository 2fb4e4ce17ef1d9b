// Random decisions that learn which of their options lead to accepted cases.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "fuzzers/generation/random.h"

namespace tilecheck {

/// How often each option of each decision was tried, and passed. It holds no pointers, so processes can share it.
/// Options are found by hash; a rare collision only blurs two tallies.
struct Habits {
  struct Tally {
    uint16_t tried = 0;
    uint16_t passed = 0;
  };
  std::array<Tally, size_t{1} << 17> tallies{};

  /// After a slow case: for how many runs numbers are to stay within `quick_bits` bits.
  uint64_t time_owed = 0;
  int quick_bits = 0;
};

class Chooser : public Random {
 public:
  /// Borrows `habits`.
  Chooser(uint64_t seed, Habits& habits) : Random(seed), habits_(habits) {}

  /// An option of the decision `key`, with odds of its prior times how well it has done. A prior of 0 rules it out.
  size_t Choose(uint64_t key, std::span<const double> priors);
  size_t Choose(uint64_t key, std::initializer_list<double> priors) { return Choose(key, std::span(priors)); }
  /// A decision with two options, of which "yes" has the prior probability `prior`.
  bool Decide(uint64_t key, double prior) { return Choose(key, {1 - prior, prior}) == 1; }
  /// Counts an option as chosen, when something else forced it.
  void Note(uint64_t key, size_t option) { trail_.push_back(IndexOf(key, option)); }
  /// From near 0 for an option that always fails to 1.
  double Merit(uint64_t key, size_t option) const;

  /// Credits or blames every option chosen since the last call. `weight` is how many trials that counts for.
  void Learn(bool passed, uint16_t weight = 1);
  /// Drops those options unjudged.
  void Forget() { trail_.clear(); }

  /// Whether to lean harder on what has worked.
  bool cautious = false;

 private:
  size_t IndexOf(uint64_t key, size_t option) const { return (key + option) % habits_.tallies.size(); }

  Habits& habits_;
  std::vector<size_t> trail_;
};

}  // namespace tilecheck
