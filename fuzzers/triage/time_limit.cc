#include "fuzzers/triage/time_limit.h"

#include <algorithm>

namespace tilecheck {
namespace {

class TimedObserver final : public Observer {
 public:
  TimedObserver(std::shared_ptr<Observer> observer, TimeLeft time_left)
      : observer_(std::move(observer)), time_left_(std::move(time_left)) {}

  const OpSignature& Signature() const override { return observer_->Signature(); }
  const PlatformProfile& Profile() const override { return observer_->Profile(); }
  Worker& Host() override { return observer_->Host(); }

  Outcome Observe(const Case& bound_case, const Effort& effort) override {
    const std::chrono::duration<double> left = time_left_();
    if (left.count() <= 0) throw OutOfTime();
    Effort in_time = effort;
    in_time.kernel_budget = KernelBudgetWithin(left, effort.kernel_budget);
    Outcome outcome = observer_->Observe(bound_case, in_time);
    if (in_time.kernel_budget < effort.kernel_budget && outcome.kernel && outcome.kernel->out_of_budget)
      throw OutOfTime();
    return outcome;
  }

 private:
  std::shared_ptr<Observer> observer_;
  TimeLeft time_left_;
};

}  // namespace

uint64_t KernelBudgetWithin(std::chrono::duration<double> time, uint64_t budget) {
  // It is the pace of a mixed kernel with many small tiles. A plain vector kernel is five times as fast.
  constexpr double kEventsPerSecond = 4'000'000;
  const double seconds = std::clamp(time.count(), 0.0, static_cast<double>(budget));
  return std::min(budget, static_cast<uint64_t>(seconds * kEventsPerSecond) + 1);
}

std::shared_ptr<Observer> LimitInTime(std::shared_ptr<Observer> observer, TimeLeft time_left) {
  return std::make_shared<TimedObserver>(std::move(observer), std::move(time_left));
}

}  // namespace tilecheck
