// Works from a rejected case towards an accepted one, one failed check at a time.
//
// An attention operator makes a hundred checks in a row, and no random case passes them all. But a case that fails the
// 31st has passed 30, and mending the comparison that failed often passes the 31st too. So a climb keeps a *foothold*
// for each place where cases were rejected, and builds on the deepest. Wording an error takes branches as well, so the
// deepest foothold by branches is not always the furthest check; shallower ones therefore get turns too, fewer the
// shallower they are.
//
// Once something is accepted, the easiest repair is to undo the change that was rejected. A climb can therefore be
// held to a choice that sets its first case apart, such as another layout, and must make the rest fit that.
#pragma once

#include <optional>
#include <vector>

#include "fuzzers/generation/clues.h"
#include "harness/model/case.h"

namespace tilecheck {

struct Foothold {
  Case test_case{};
  uint64_t place = 0;  ///< Equal for rejections by one line.
  RunDepth progress{};
  std::optional<Clues> clues{};  ///< Unknown until the case has run in this process.
  bool needs_outputs = false;    ///< InferShape left an output's shape open.
  uint32_t tries = 0;
};

class Climb {
 public:
  /// A climb that keeps no choice and never gives up.
  Climb() = default;
  /// One in which the choice with this index in ChoicesOf must stay as it is.
  Climb(size_t choice, uint64_t value) : kept_({choice, value}) {}

  /// From now on, the climb ends after this many tries in a row that get no further.
  void GiveUpAfter(uint32_t patience);
  /// How often it has got further.
  uint32_t Gains() const { return gains_; }

  bool KeepsAChoice() const { return kept_.has_value(); }
  bool Allows(const Case& bound_case) const;
  bool CanGoOn() const { return !footholds_.empty() && (!patience_ || tries_without_gain_ < *patience_); }

  /// The foothold whose turn it is. There must be one.
  const Foothold& Next();

  /// Whether Keep would have a use for this rejected case. `sidestep` asks to take one that is as good as the foothold
  /// at its place: it may have changed what a later check needs, or tell apart dims that were equal by chance.
  bool Wants(const Case& bound_case, uint64_t place, RunDepth progress, bool sidestep) const;
  void Keep(Foothold foothold);

 private:
  std::optional<size_t> Find(uint64_t place, RunDepth progress) const;

  std::vector<Foothold> footholds_;
  std::optional<std::pair<size_t, uint64_t>> kept_;
  uint32_t gains_ = 0;
  std::optional<uint32_t> patience_;
  uint32_t tries_without_gain_ = 0;
  uint32_t most_edges_ = 0;
};

}  // namespace tilecheck
