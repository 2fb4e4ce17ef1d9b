// The moment at which a timed search has to be over, with everything that follows it.
#pragma once

#include <chrono>

#include "tools/app/session/test_subject.h"

namespace tilecheck {

/// A run may take a tenth more than its `--time`, and one `--timeout` on top. That is what triage has to live on. The
/// moment moves back by the time that builds take.
class SearchDeadline {
 public:
  /// Starts now, and borrows the operator.
  SearchDeadline(TestSubject& op, std::chrono::duration<double> time);

  /// The deadline of a search that has to leave this much time to the searches after it.
  SearchDeadline EarlierBy(std::chrono::duration<double> time) const;

  /// How long new work may still be started. It is negative once the deadline has passed.
  std::chrono::duration<double> Left() const;

 private:
  const BuildClock* builds_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::chrono::duration<double> allowed_;  // With the time of the builds before the start taken off.
};

}  // namespace tilecheck
