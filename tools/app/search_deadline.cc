#include "tools/app/search_deadline.h"

#include <algorithm>

namespace tilecheck {

SearchDeadline::SearchDeadline(TestSubject& op, std::chrono::duration<double> time) : builds_(&op.Programs().Builds()) {
  const std::chrono::duration<double> overtime = time / 10 + WorkerLimits(op.Files()).time_per_call;
  // The run that is under way at the deadline has to end, and the findings have to be saved.
  const auto for_winding_up = std::min<std::chrono::duration<double>>(std::chrono::seconds(2), overtime / 5);
  allowed_ = time + overtime - for_winding_up - builds_->Total();
}

SearchDeadline SearchDeadline::EarlierBy(std::chrono::duration<double> time) const {
  SearchDeadline earlier = *this;
  earlier.allowed_ -= time;
  return earlier;
}

std::chrono::duration<double> SearchDeadline::Left() const {
  return allowed_ + builds_->Total() - (std::chrono::steady_clock::now() - start_);
}

}  // namespace tilecheck
