#include "fakers/device/machine/synchronisation.h"

#include <fmt/format.h>

#include <algorithm>

namespace tilecheck::device {

void Synchronisation::StartCore() {
  arrivals_ = 0;
  waits_ = 0;
  std::ranges::fill(event_balance_, 0);
  early_waits_.clear();
}

void Synchronisation::Wait() {
  if (waits_++ == waiters_.size() && journal_.CoreKnowledge() == Knowledge::kReal) {
    waiters_.emplace_back(journal_.Core(), journal_.Site());
  }
}

void Synchronisation::FinishCore() {
  if (!fewest_arrivals_ || arrivals_ < fewest_arrivals_->count) fewest_arrivals_ = Tally{journal_.Core(), arrivals_};
  for (const auto& [event, site] : early_waits_) {
    if (event_balance_[event] >= 0) continue;
    journal_.Report({.kind = FindingKind::kKernelDeadlock,
                     .rule = "event",
                     .message = fmt::format("core {} waits for an event more often than it sets it", journal_.Core()),
                     .stack = journal_.StackOf(site)});
  }
}

void Synchronisation::CheckBarriers(uint32_t block_dim, uint32_t chip_cores) {
  if (waiters_.empty()) return;
  if (block_dim > chip_cores) {
    journal_.ReportAsCertain(
        {.kind = FindingKind::kKernelDeadlock,
         .rule = "more blocks than cores",
         .message = fmt::format("core {} waits at a barrier for {} blocks, but the chip runs only {} at a time",
                                waiters_[0].first, block_dim, chip_cores),
         .stack = journal_.StackOf(waiters_[0].second)});
  }
  if (!fewest_arrivals_ || fewest_arrivals_->count >= waiters_.size()) return;
  const auto [waiter, site] = waiters_[fewest_arrivals_->count];
  journal_.ReportAsCertain(
      {.kind = FindingKind::kKernelDeadlock,
       .rule = "barrier",
       .message = fmt::format("core {} waits at barrier number {}, but core {} ends after reaching {}", waiter,
                              fewest_arrivals_->count + 1, fewest_arrivals_->core, fewest_arrivals_->count),
       .stack = journal_.StackOf(site)});
}

}  // namespace tilecheck::device
