// The barriers, flags and signals through which cores wait for each other.
//
// Each core has an inbox for each flag, as the hardware has a counter. A flag that is set is delivered to the inboxes
// of the cores that it is for, as soon as all the cores that must set it have done so. A wait takes one delivery out.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <vector>

#include "fakers/device/machine/core_clocks.h"
#include "fakers/device/machine/fibres.h"
#include "fakers/device/machine/journal.h"

namespace tilecheck::device {

/// All methods but the last two are for the running core.
class Rendezvous {
 public:
  /// Borrows all four.
  Rendezvous(const Launch& launch, Journal& journal, Fibres& fibres, CoreClocks& clocks);

  void SetFlag(FlagScope scope, uint32_t flag);
  void WaitFlag(FlagScope scope, uint32_t flag, Pipe pipe);

  /// The library's barrier among the first `party` vector cores.
  void SoftBarrier(uint32_t party);

  /// A signal that one core takes from a mailbox, in the order in which they were posted.
  void Post(uint64_t mailbox);
  void AwaitPost(uint64_t mailbox);

  /// For a core that seems to poll for a message, which it has looked for `polls` times. It goes on when there is news,
  /// or when no other core can, until it has polled so often that it must be waiting.
  void AwaitNews(uint32_t polls, std::function<bool()> has_news);

  /// When every core waits, lets one go on that need not be waiting. Returns whether there was one.
  bool ReleaseOne();
  /// Reports why these cores, or some pipe, wait for ever, unless that is only because the model has given up on a
  /// core.
  void CheckStuck(const std::vector<uint32_t>& cores);

 private:
  /// The inboxes of a core: the hardware's flags, then the 950's flags between two partners, then this one.
  static constexpr uint32_t kSoftBarrierInbox = 3 * kFlagCount;

  struct Delivery {
    Moment signal;
    bool is_barrier_over_all = false;
  };
  /// Cores that set one flag together. It is delivered for the n-th time when all have set it n times.
  struct Party {
    std::vector<uint32_t> members{};
    uint32_t size = 0;  // It can be more than there are members, and then the flag is never delivered.
    std::map<uint32_t, uint32_t> arrivals{};  // By core.
    uint32_t delivered = 0;
    std::deque<std::vector<Moment>> rounds{};  // The signals of those that are not yet complete.
  };
  struct Inbox {
    std::deque<Delivery> deliveries{};
    uint32_t waits = 0;
    std::deque<uint32_t> passed_waits{};  // The sites of those that the core has gone past while a pipe still waits.
    const Party* barrier = nullptr;       // The barrier over its own kind that the core last entered with this flag.
  };
  enum class Awaited : uint8_t { kFlag, kFlagOfOnePipe, kPost, kNews };
  struct Waiter {
    Awaited what = Awaited::kFlag;
    uint32_t inbox = 0;
    uint32_t polls = 0;
    uint32_t site = 0;
    bool is_waiting = false;
    std::function<bool()> is_over{};
  };

  Inbox& InboxOf(uint32_t core, uint32_t inbox) { return inboxes_[{core, inbox}]; }
  std::vector<uint32_t> CoresOfKind(bool cubes, uint32_t first_block, uint32_t blocks) const;
  /// Returns the signals of the round that the running core completes, if it does.
  std::optional<std::vector<Moment>> Arrive(Party& party);
  void EnterBarrier(uint32_t inbox, uint32_t size);
  void SetWithinBlock(FlagScope scope, uint32_t flag);
  void Deliver(uint32_t core, uint32_t inbox, const Delivery& delivery);
  void Take(uint32_t inbox, Awaited what);
  void Block(Waiter waiter, std::function<bool()> is_over);
  void ReportWait(uint32_t core, const Waiter& waiter);

  const Launch& launch_;
  Journal& journal_;
  Fibres& fibres_;
  CoreClocks& clocks_;
  std::map<std::tuple<uint32_t, uint32_t, bool>, Party> barriers_;  // By the inbox, the size and the kind of core.
  std::map<std::tuple<uint32_t, uint32_t, FlagScope>, Party> in_blocks_;  // By the block, the flag and its scope.
  std::map<std::pair<uint32_t, uint32_t>, Inbox> inboxes_;
  std::map<uint64_t, std::deque<Moment>> mailboxes_;
  std::map<uint32_t, Waiter> waiters_;
  bool signals_absent_cores_ = false;
};

}  // namespace tilecheck::device
