#include "fakers/device/machine/rendezvous.h"

#include <fmt/format.h>

#include <algorithm>

namespace tilecheck::device {
namespace {

// Changing to another core takes about as long as this many steps.
constexpr uint64_t kStepsOfATurn = 32;
// No kernel reads one word of a message so often while it does nothing else.
constexpr uint32_t kMostPolls = 10'000;

}  // namespace

Rendezvous::Rendezvous(const Launch& launch, Journal& journal, Fibres& fibres, CoreClocks& clocks)
    : launch_(launch), journal_(journal), fibres_(fibres), clocks_(clocks) {}

std::vector<uint32_t> Rendezvous::CoresOfKind(bool cubes, uint32_t first_block, uint32_t blocks) const {
  std::vector<uint32_t> cores;
  for (uint32_t core = first_block * launch_.mix.Size(); core < (first_block + blocks) * launch_.mix.Size(); ++core) {
    if (launch_.mix.IsCube(core) == cubes) cores.push_back(core);
  }
  return cores;
}

std::optional<std::vector<Moment>> Rendezvous::Arrive(Party& party) {
  const uint32_t core = journal_.Core();
  const uint32_t round = party.arrivals[core]++ - party.delivered;
  if (launch_.mix.IndexInKind(core) - launch_.mix.IndexInKind(party.members[0]) >= party.size) return std::nullopt;
  if (round == party.rounds.size()) party.rounds.emplace_back();
  party.rounds[round].push_back(clocks_.Signal(core));
  if (party.rounds.front().size() < party.size) return std::nullopt;
  std::vector<Moment> signals = std::move(party.rounds.front());
  party.rounds.pop_front();
  ++party.delivered;
  return signals;
}

void Rendezvous::EnterBarrier(uint32_t inbox, uint32_t size) {
  const bool is_cube = launch_.mix.IsCube(journal_.Core());
  Party& barrier = barriers_[{inbox, size, is_cube}];
  if (barrier.members.empty()) barrier = {.members = CoresOfKind(is_cube, 0, launch_.block_dim), .size = size};
  InboxOf(journal_.Core(), inbox).barrier = &barrier;
  const std::optional<std::vector<Moment>> signals = Arrive(barrier);
  if (!signals) return;
  CoreClocks::Times gathered;
  for (const Moment& signal : *signals) clocks_.Gather(signal, gathered);
  const uint32_t view = clocks_.Publish(std::move(gathered));
  for (const uint32_t core : barrier.members) {
    Deliver(core, inbox, {{.core = core, .view = view}, size == launch_.CoreCount()});
  }
}

void Rendezvous::SetWithinBlock(FlagScope scope, uint32_t flag) {
  const uint32_t core = journal_.Core();
  const uint32_t block = launch_.mix.BlockOf(core);
  if (launch_.mix.IsCube(core)) {
    const Moment signal = clocks_.Signal(core);
    for (uint32_t place = 1; place < launch_.mix.Size(); ++place) Deliver(core + place, flag, {signal});
    return;
  }
  Party& party = in_blocks_[{block, flag, scope}];
  if (party.members.empty()) party = {.members = CoresOfKind(false, block, 1), .size = launch_.mix.vectors};
  const std::optional<std::vector<Moment>> signals = Arrive(party);
  if (!signals) return;
  Moment together = signals->front();
  clocks_.Merge(signals->back(), together);
  if (scope == FlagScope::kCubeAndVectorCores) return Deliver(launch_.mix.FirstOfBlock(core), flag, {together});
  for (const uint32_t member : party.members) Deliver(member, flag, {together});
}

void Rendezvous::SetFlag(FlagScope scope, uint32_t flag) {
  journal_.Charge(kStepsOfATurn);
  const CoreMix& mix = launch_.mix;
  const uint32_t core = journal_.Core();
  if (scope == FlagScope::kCoresOfOneKind) {
    return EnterBarrier(flag % kFlagCount, launch_.block_dim * (mix.IsCube(core) ? mix.cubes : mix.vectors));
  }
  if (scope == FlagScope::kVectorCoresOfOneAiCore && mix.IsCube(core)) return;
  if (!mix.IsMixed()) {
    signals_absent_cores_ = true;
  } else if (scope != FlagScope::kOnePartner) {
    SetWithinBlock(scope, flag % kFlagCount);
  } else if (!mix.IsCube(core)) {
    Deliver(mix.FirstOfBlock(core), mix.PlaceOf(core) * kFlagCount + flag % kFlagCount, {clocks_.Signal(core)});
  } else if (const uint32_t partner = flag / kFlagCount % 2; partner < mix.vectors) {
    Deliver(core + 1 + partner, kFlagCount + flag % kFlagCount, {clocks_.Signal(core)});
  }
}

void Rendezvous::Deliver(uint32_t core, uint32_t inbox, const Delivery& delivery) {
  Inbox& into = InboxOf(core, inbox);
  into.passed_waits.empty() ? into.deliveries.push_back(delivery) : into.passed_waits.pop_front();
}

void Rendezvous::WaitFlag(FlagScope scope, uint32_t flag, Pipe pipe) {
  const uint32_t partner_flags = launch_.mix.IsCube(journal_.Core()) ? 2 * kFlagCount : kFlagCount;
  const bool holds_up_one_pipe = pipe != Pipe::kScalar && pipe != Pipe::kAll && launch_.mix.IsMixed();
  Take(scope == FlagScope::kOnePartner ? kFlagCount + flag % partner_flags : flag % kFlagCount,
       holds_up_one_pipe ? Awaited::kFlagOfOnePipe : Awaited::kFlag);
}

void Rendezvous::SoftBarrier(uint32_t party) {
  EnterBarrier(kSoftBarrierInbox, party);
  Take(kSoftBarrierInbox, Awaited::kFlag);
}

void Rendezvous::Take(uint32_t inbox, Awaited what) {
  journal_.Charge(kStepsOfATurn);
  const uint32_t core = journal_.Core();
  Inbox& from = InboxOf(core, inbox);
  ++from.waits;
  Block({.what = what, .inbox = inbox}, [&from] { return !from.deliveries.empty(); });
  if (from.deliveries.empty()) {
    from.passed_waits.push_back(waiters_[core].site);
    return journal_.LoseOrder(waiters_[core].site);
  }
  clocks_.Hear(core, from.deliveries.front().signal);
  if (from.deliveries.front().is_barrier_over_all) clocks_.PassBarrierOverAll(core);
  from.deliveries.pop_front();
}

void Rendezvous::Post(uint64_t mailbox) {
  journal_.Charge(launch_.CoreCount());
  mailboxes_[mailbox].push_back(clocks_.Signal(journal_.Core()));
}

void Rendezvous::AwaitPost(uint64_t mailbox) {
  std::deque<Moment>& signals = mailboxes_[mailbox];
  Block({.what = Awaited::kPost}, [&signals] { return !signals.empty(); });
  clocks_.Hear(journal_.Core(), signals.front());
  signals.pop_front();
}

void Rendezvous::AwaitNews(uint32_t polls, std::function<bool()> has_news) {
  journal_.Charge(kStepsOfATurn);
  Block({.what = Awaited::kNews, .polls = polls}, std::move(has_news));
}

void Rendezvous::Block(Waiter waiter, std::function<bool()> is_over) {
  if (is_over()) return;
  waiter.site = journal_.Site();
  waiter.is_waiting = true;
  waiter.is_over = std::move(is_over);
  Waiter& kept = waiters_[journal_.Core()] = std::move(waiter);
  fibres_.WaitUntil(kept.is_over);
  kept.is_waiting = false;
}

// A core that only seemed to poll costs nothing to release, so those come first. Letting a core run ahead of one of its
// pipes costs the order of the run, so it is done only if a fault has not already stopped some core.
bool Rendezvous::ReleaseOne() {
  Waiter* best = nullptr;
  const auto rank = [](const Waiter& waiter) { return std::pair(waiter.what != Awaited::kNews, waiter.polls); };
  const bool has_stopped_cores = journal_.AnyStopped();
  for (auto& [core, waiter] : waiters_) {
    const bool may_go_on =
        waiter.what == Awaited::kNews ? waiter.polls < kMostPolls : waiter.what == Awaited::kFlagOfOnePipe;
    if (waiter.is_waiting && may_go_on && !has_stopped_cores && (best == nullptr || rank(waiter) < rank(*best)))
      best = &waiter;
  }
  if (best != nullptr) best->is_over = [] { return true; };
  return best != nullptr;
}

void Rendezvous::CheckStuck(const std::vector<uint32_t>& cores) {
  if (journal_.AnyStopped() || journal_.AssumesValues()) return;
  for (const auto& [key, inbox] : inboxes_) {
    if (!inbox.passed_waits.empty()) return ReportWait(key.first, {.inbox = key.second, .site = inbox.passed_waits[0]});
  }
  if (cores.empty()) return;
  // A server of the library polls for as long as its clients wait for something else, so it is seldom the cause.
  const uint32_t core = std::ranges::min(
      cores, {}, [&](uint32_t each) { return std::pair(waiters_.at(each).what == Awaited::kNews, each); });
  if (launch_.block_dim <= launch_.chip_blocks || journal_.EndingOf(launch_.CoreCount() - 1) != Ending::kNotYet ||
      cores.size() < launch_.chip_blocks || InboxOf(core, waiters_.at(core).inbox).barrier == nullptr) {
    return ReportWait(core, waiters_.at(core));
  }
  journal_.Report({.kind = FindingKind::kKernelDeadlock,
                   .rule = "more blocks than cores",
                   .message = fmt::format("{} waits at a barrier for {} blocks, but the chip runs only {} at a time",
                                          journal_.NameOf(core), launch_.block_dim, launch_.chip_blocks),
                   .stack = journal_.StackOf(waiters_.at(core).site)});
}

void Rendezvous::ReportWait(uint32_t core, const Waiter& waiter) {
  Fault fault{.kind = FindingKind::kKernelDeadlock, .stack = journal_.StackOf(waiter.site)};
  const Inbox& inbox = InboxOf(core, waiter.inbox);
  const std::string name = journal_.NameOf(core);
  if (waiter.what == Awaited::kPost) {
    fault.rule = "signal";
    fault.message = name + " waits for a signal that no core sends";
  } else if (waiter.what == Awaited::kNews) {
    fault.rule = "message";
    fault.message = name + " waits for a message of the library that no core sends";
  } else if (inbox.barrier != nullptr && inbox.barrier->arrivals.at(core) > inbox.barrier->delivered) {
    const Party& barrier = *inbox.barrier;
    const auto arrivals = [&](uint32_t each) {
      return barrier.arrivals.contains(each) ? barrier.arrivals.at(each) : 0;
    };
    const uint32_t absent = std::ranges::min(barrier.members, {}, arrivals);
    fault.rule = "barrier";
    fault.message = fmt::format("{} waits at barrier number {}", name, barrier.delivered + 1);
    fault.message +=
        arrivals(absent) > barrier.delivered
            ? fmt::format(", which is for more cores than the {} of the launch", barrier.members.size())
            : fmt::format(", but {} {} after reaching {}", journal_.NameOf(absent),
                          journal_.EndingOf(absent) == Ending::kReturned ? "ends" : "waits for ever", arrivals(absent));
  } else if (signals_absent_cores_) {
    const char* other_kind = launch_.mix.cubes == 0 ? "cube" : "vector";
    fault.rule = fmt::format("no {} core", other_kind);
    fault.message =
        fmt::format("{} synchronises with a {} core, but the kernel's task type launches none", name, other_kind);
  } else {
    const uint32_t flag = waiter.inbox < kFlagCount ? waiter.inbox : waiter.inbox - kFlagCount;
    const size_t received = inbox.waits - std::max<size_t>(inbox.passed_waits.size(), 1);
    fault.rule = "flag between cores";
    fault.message = fmt::format("{} waits for the flag {} of another core more often than it comes, which is {} time{}",
                                name, flag, received, received == 1 ? "" : "s");
  }
  journal_.Report(std::move(fault));
}

}  // namespace tilecheck::device
