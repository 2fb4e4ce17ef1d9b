// Barriers between cores, and events between the pipes of one. Cores run in turn, each to its end, so nothing ever
// blocks here: a wait that could not end on a device shows afterwards, in the counts.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "fakers/device/machine/journal.h"

namespace tilecheck::device {

class Synchronisation {
 public:
  explicit Synchronisation(Journal& journal) : journal_(journal) {}

  void StartCore();
  /// Call it only for a core that ran to its end with no doubt about its course.
  void FinishCore();

  void Arrive() { ++arrivals_; }
  void Wait();
  uint32_t Arrivals() const { return arrivals_; }

  void SetEvent(uint32_t event) { ++event_balance_[event % kEventCount]; }
  void WaitEvent(uint32_t event) {
    if (--event_balance_[event % kEventCount] < 0) early_waits_.insert_or_assign(event % kEventCount, journal_.Site());
  }

  /// Call it when all cores have ended.
  void CheckBarriers(uint32_t block_dim, uint32_t chip_cores);

 private:
  static constexpr uint32_t kEventCount = 4096;

  struct Tally {
    uint32_t core;
    uint32_t count;
  };

  Journal& journal_;
  uint32_t arrivals_ = 0;
  uint32_t waits_ = 0;
  /// Sets less waits. A wait may come before its set in the program, since the pipes run side by side.
  std::vector<int32_t> event_balance_ = std::vector<int32_t>(kEventCount);
  std::map<uint32_t, uint32_t> early_waits_;  // The site of the last such wait, by event.

  std::optional<Tally> fewest_arrivals_;
  /// For the first, second and later barriers: a core that is sure to wait there, and its site.
  std::vector<std::pair<uint32_t, uint32_t>> waiters_;
};

}  // namespace tilecheck::device
