// The barriers and signals through which cores wait for each other.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <vector>

#include "fakers/device/machine/core_clocks.h"
#include "fakers/device/machine/fibres.h"
#include "fakers/device/machine/journal.h"

namespace tilecheck::device {

/// All methods but the last are for the running core.
class Rendezvous {
 public:
  /// The hardware's flags have the numbers below this, and the library's barrier has this one.
  static constexpr uint32_t kSoftBarrier = 16;

  /// Borrows all four.
  Rendezvous(const Launch& launch, Journal& journal, Fibres& fibres, CoreClocks& clocks);

  /// The two halves of a barrier among the first `party` cores. A core's n-th wait ends when all have arrived n times.
  void Arrive(uint32_t flag, uint32_t party);
  void Wait(uint32_t flag, uint32_t party);

  /// A signal that one core takes from a mailbox, in the order in which they were posted.
  void Post(uint64_t mailbox);
  void AwaitPost(uint64_t mailbox);

  /// Reports why these cores wait for ever, unless that is only because the model has given up on another.
  void CheckStuck(const std::vector<uint32_t>& cores);

 private:
  struct Round {
    uint32_t arrivals = 0;
    CoreClocks::Times signal{};
    uint32_t view = 0;  // Set when all have arrived.
  };
  struct Barrier {
    std::vector<Round> rounds{};
    std::vector<uint32_t> arrivals{};  // By core.
    std::vector<uint32_t> waits{};
  };
  struct Waiter {
    uint32_t site = 0;
    const Barrier* barrier = nullptr;  // Null at a mailbox.
    std::function<bool()> is_over{};
  };

  Barrier& BarrierOf(uint32_t flag, uint32_t party);
  void Block(const Barrier* barrier, std::function<bool()> is_over);

  const Launch& launch_;
  Journal& journal_;
  Fibres& fibres_;
  CoreClocks& clocks_;
  std::map<std::pair<uint32_t, uint32_t>, Barrier> barriers_;
  std::map<uint64_t, std::deque<uint32_t>> mailboxes_;  // Each holds views.
  std::map<uint32_t, Waiter> waiters_;
};

}  // namespace tilecheck::device
