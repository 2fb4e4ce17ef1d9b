// The use case `bench`: times the tiling function per case.
#pragma once

#include <optional>
#include <vector>

#include "tools/app/session/planned_case.h"
#include "tools/runners/worker/bench_job.h"

namespace tilecheck {

struct Timing {
  PlannedCase planned;
  Status status;
  std::optional<BenchResult> result{};  ///< Nothing if tiling was not reached or did not return.

  double Microseconds() const { return result ? result->seconds_per_call * 1e6 : -1; }
};

/// Spends `seconds` in tiling for each case. Throws HarnessError if none reaches the end of tiling.
std::vector<Timing> TimeCases(TestSubject& op, double seconds);

/// At most `count` of those that were timed, the slowest first.
std::vector<Timing> Slowest(std::vector<Timing> timings, size_t count);

}  // namespace tilecheck
