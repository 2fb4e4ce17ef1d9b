// Shares a campaign's time among its targets, and moves it towards those that still gain coverage.
#pragma once

#include <optional>
#include <vector>

#include "tools/campaign/child_pool.h"

namespace tilecheck {

class Scheduler {
 public:
  struct Slice {
    size_t target = 0;
    Seconds time{};  ///< Of fuzzing; starting up and triage come on top.
    bool first = false;
  };

  /// `earlier[i]` is the time that target i has had before. If the budget cannot reach all, the neglected go first.
  Scheduler(const std::vector<Seconds>& earlier, Seconds budget, size_t jobs);

  /// What a free core should do, `elapsed` into the budget; nothing if no slice fits.
  std::optional<Slice> Next(Seconds elapsed);

  void Finish(size_t target, Seconds taken, Seconds fuzzed, bool gained);

  /// Gives the target no more time.
  void Drop(size_t target);

 private:
  struct Account {
    Seconds earlier{};
    Seconds charged{};  ///< The time that it took, weighted by how little it gained.
    Seconds overhead{};
    size_t started = 0;
    size_t running = 0;
    int idle_slices = 0;  ///< In a row, that gained nothing.
    bool dropped = false;
  };

  std::vector<Account> accounts_;
  Seconds budget_;
  size_t jobs_;
};

}  // namespace tilecheck
