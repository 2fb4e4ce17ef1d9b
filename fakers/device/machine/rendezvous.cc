#include "fakers/device/machine/rendezvous.h"

#include <fmt/format.h>

#include <algorithm>

namespace tilecheck::device {

Rendezvous::Rendezvous(const Launch& launch, Journal& journal, Fibres& fibres, CoreClocks& clocks)
    : launch_(launch), journal_(journal), fibres_(fibres), clocks_(clocks) {}

Rendezvous::Barrier& Rendezvous::BarrierOf(uint32_t flag, uint32_t party) {
  // Changing to another core takes about as long as this many steps.
  constexpr uint64_t kStepsOfATurn = 32;
  journal_.Charge(kStepsOfATurn);
  Barrier& barrier = barriers_[{flag, party}];
  barrier.arrivals.resize(launch_.block_dim);
  barrier.waits.resize(launch_.block_dim);
  return barrier;
}

void Rendezvous::Arrive(uint32_t flag, uint32_t party) {
  Barrier& barrier = BarrierOf(flag, party);
  const uint32_t number = barrier.arrivals[journal_.Core()]++;
  if (number >= barrier.rounds.size()) barrier.rounds.resize(number + 1);
  Round& round = barrier.rounds[number];
  if (journal_.Core() >= party) return;
  clocks_.Signal(journal_.Core(), round.signal);
  if (++round.arrivals == party) round.view = clocks_.Publish(std::move(round.signal));
}

void Rendezvous::Wait(uint32_t flag, uint32_t party) {
  Barrier& barrier = BarrierOf(flag, party);
  const uint32_t number = barrier.waits[journal_.Core()]++;
  Block(&barrier, [&barrier, number] { return number < barrier.rounds.size() && barrier.rounds[number].view != 0; });
  clocks_.Hear(journal_.Core(), barrier.rounds[number].view, party == launch_.block_dim);
}

void Rendezvous::Post(uint64_t mailbox) {
  journal_.Charge(launch_.block_dim);
  CoreClocks::Times signal;
  clocks_.Signal(journal_.Core(), signal);
  mailboxes_[mailbox].push_back(clocks_.Publish(std::move(signal)));
}

void Rendezvous::AwaitPost(uint64_t mailbox) {
  std::deque<uint32_t>& views = mailboxes_[mailbox];
  Block(nullptr, [&views] { return !views.empty(); });
  clocks_.Hear(journal_.Core(), views.front(), false);
  views.pop_front();
}

void Rendezvous::Block(const Barrier* barrier, std::function<bool()> is_over) {
  Waiter& waiter = waiters_[journal_.Core()];
  waiter = {journal_.Site(), barrier, std::move(is_over)};
  fibres_.WaitUntil(waiter.is_over);
}

void Rendezvous::CheckStuck(const std::vector<uint32_t>& cores) {
  if (cores.empty()) return;
  for (uint32_t core = 0; core < launch_.block_dim; ++core) {
    const Ending ending = journal_.EndingOf(core);
    if (!journal_.IsCertain(core) || (ending != Ending::kNotYet && ending != Ending::kReturned)) return;
  }
  const uint32_t core = std::ranges::min(cores);
  const Waiter& waiter = waiters_.at(core);
  Fault fault{.kind = FindingKind::kKernelDeadlock, .stack = journal_.StackOf(waiter.site)};
  if (launch_.block_dim > launch_.chip_cores && cores.size() == launch_.chip_cores) {
    fault.rule = "more blocks than cores";
    fault.message = fmt::format("core {} waits at a barrier for {} blocks, but the chip runs only {} at a time", core,
                                launch_.block_dim, launch_.chip_cores);
  } else if (waiter.barrier == nullptr) {
    fault.rule = "signal";
    fault.message = fmt::format("core {} waits for a signal that no core sends", core);
  } else {
    const std::vector<uint32_t>& arrivals = waiter.barrier->arrivals;
    const auto absent = static_cast<uint32_t>(std::ranges::min_element(arrivals) - arrivals.begin());
    const uint32_t number = waiter.barrier->waits[core];
    fault.rule = "barrier";
    fault.message = fmt::format("core {} waits at barrier number {}", core, number);
    fault.message +=
        arrivals[absent] >= number
            ? fmt::format(", which is for more cores than the {} of the launch", launch_.block_dim)
            : fmt::format(", but core {} {} after reaching {}", absent,
                          journal_.EndingOf(absent) == Ending::kReturned ? "ends" : "waits for ever", arrivals[absent]);
  }
  journal_.Report(std::move(fault));
}

}  // namespace tilecheck::device
