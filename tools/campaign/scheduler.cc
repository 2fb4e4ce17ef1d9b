#include "tools/campaign/scheduler.h"

#include <algorithm>

namespace tilecheck {
namespace {

constexpr Seconds kShortestSlice{0.25};
constexpr Seconds kLongestSlice{60};
constexpr double kSlicesPerTarget = 4;
// Each slice that gains nothing halves a target's share, down to a sixteenth, so that none is given up.
constexpr int kMostHalvings = 4;

}  // namespace

Scheduler::Scheduler(const std::vector<Seconds>& earlier, Seconds budget, size_t jobs) : budget_(budget), jobs_(jobs) {
  accounts_.reserve(earlier.size());
  for (const Seconds time : earlier) accounts_.push_back({.earlier = time});
}

std::optional<Scheduler::Slice> Scheduler::Next(Seconds elapsed) {
  const Seconds left = budget_ - elapsed;
  const auto fits = [&](const Account& one) {
    return !one.dropped && (one.started == 0 ? left > Seconds(0) : left - one.overhead >= kShortestSlice);
  };
  const auto next = std::ranges::min_element(accounts_, {}, [&](const Account& one) {
    return std::tuple(!fits(one), one.running, one.started != 0, one.charged, one.earlier);
  });
  if (next == accounts_.end() || !fits(*next)) return std::nullopt;
  const auto live = static_cast<double>(std::ranges::count(accounts_, false, &Account::dropped));
  const Seconds share = budget_ * std::min(static_cast<double>(jobs_) / live, 1.0);
  // Later slices are long enough to repay what it costs to start one.
  const Seconds wanted = std::min(std::max(share / kSlicesPerTarget, next->overhead * 2), kLongestSlice);
  ++next->running;
  return Slice{static_cast<size_t>(next - accounts_.begin()),
               std::max(std::min(wanted, left - next->overhead), kShortestSlice), next->started++ == 0};
}

void Scheduler::Finish(size_t target, Seconds taken, Seconds fuzzed, bool gained) {
  Account& account = accounts_[target];
  --account.running;
  account.overhead = std::max(taken - fuzzed, Seconds(0));
  account.idle_slices = gained ? 0 : std::min(account.idle_slices + 1, kMostHalvings);
  account.charged += taken * (1 << account.idle_slices);
}

void Scheduler::Drop(size_t target) { accounts_[target].dropped = true; }

}  // namespace tilecheck
