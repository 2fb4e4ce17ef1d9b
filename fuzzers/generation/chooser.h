// Random decisions that learn which of their options lead to accepted cases.
//
// An option's chance is its prior odds, written where the question is asked, times its merit: the share of the cases
// made with it that the operator accepted. Priors are therefore only a starting point. They say what most operators
// take, and each operator's own verdicts soon outweigh them.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "fuzzers/generation/decisions.h"

namespace tilecheck {

/// How often each option of each question was tried, and passed. It holds no pointers, so processes can share it.
/// Options are found by hash; a rare collision only blurs two tallies.
struct OptionTallies {
  struct Tally {
    uint16_t tried = 0;
    uint16_t passed = 0;
  };
  std::array<Tally, size_t{1} << 17> tallies{};
};

template <class T>
struct WeightedOption {
  T value;
  double odds;  ///< Relative to the other options. 0 rules it out.
};

class Chooser : public Random {
 public:
  /// Borrows `tallies`.
  Chooser(uint64_t seed, OptionTallies& tallies) : Random(seed), tallies_(tallies) {}

  /// The value of one of the options, which must come in the same order whenever the question is asked.
  template <class T>
  T Choose(Question question, std::initializer_list<WeightedOption<T>> options) {
    return options.begin()[Draw(question, options.size(), [&](size_t i) { return options.begin()[i].odds; })].value;
  }
  /// The index of one of the options, which have these prior odds.
  size_t ChooseIndex(Question question, std::span<const double> odds) {
    return Draw(question, odds.size(), [&](size_t i) { return odds[i]; });
  }
  /// One of `count` options that start out equally likely.
  size_t ChooseAmong(Question question, size_t count) {
    return Draw(question, count, [](size_t) { return 1.0; });
  }
  /// Yes or no, of which "yes" has the prior probability `prior`.
  bool Decide(Question question, double prior) { return Choose<bool>(question, {{false, 1 - prior}, {true, prior}}); }

  /// Counts an option as chosen, when something else forced it.
  void Note(Question question, size_t option) { trail_.push_back(IndexOf(question, option)); }
  /// From near 0 for an option that always fails to 1.
  double Merit(Question question, size_t option) const;

  /// Credits or blames every option chosen since the last call. `weight` is how many trials that counts for.
  void Learn(bool passed, uint16_t weight = 1);
  /// Drops those options unjudged.
  void Forget() { trail_.clear(); }

  /// Whether to lean harder on what has worked, by squaring merits.
  bool cautious = false;

 private:
  // One pass: each option replaces the choice so far with the chance of its share of the weight so far.
  template <class Odds>
  size_t Draw(Question question, size_t count, Odds odds) {
    size_t chosen = 0;
    double total = 0;
    for (size_t option = 0; option < count; ++option) {
      const double weight = odds(option) * Merit(question, option);
      total += weight;
      if (Fraction() * total < weight) chosen = option;
    }
    Note(question, chosen);
    return chosen;
  }

  size_t IndexOf(Question question, size_t option) const { return (question.id + option) % tallies_.tallies.size(); }

  OptionTallies& tallies_;
  std::vector<size_t> trail_;
};

}  // namespace tilecheck
