#include "tools/app/bench.h"

#include <algorithm>

#include "harness/model/binary_codec.h"

namespace tilecheck {
namespace {

Timing TimeCase(TestSubject& op, PlannedCase planned, double seconds) {
  Worker& worker = *op.Open(*planned.profile, Flavour::kOptimised).worker;
  const Outcome outcome = worker.Run(planned.bound, Depth::kQuick);
  Timing timing{std::move(planned), outcome.status};
  if (outcome.status <= Status::kRejected && outcome.stage == Stage::kTiling && outcome.incomplete.empty()) {
    timing.result = Decode<BenchResult>(worker.RunJob(kBenchJob, Encode(BenchRequest{timing.planned.bound, seconds})));
  }
  return timing;
}

}  // namespace

std::vector<Timing> TimeCases(TestSubject& op, double seconds) {
  if (seconds <= 0) throw InputError("--time: expected more than 0 seconds");
  std::vector<Timing> timings;
  for (const CaseFile& file : op.Files().ReadCases()) {
    for (PlannedCase& planned : PlanCases(op, file, Flavour::kOptimised))
      timings.push_back(TimeCase(op, std::move(planned), seconds));
  }
  if (Slowest(timings, 1).empty()) throw HarnessError("no case reached the end of tiling, so nothing was timed");
  return timings;
}

std::vector<Timing> Slowest(std::vector<Timing> timings, size_t count) {
  std::erase_if(timings, [](const Timing& timing) { return !timing.result; });
  std::ranges::sort(timings, std::greater(), &Timing::Microseconds);
  if (timings.size() > count) timings.erase(timings.begin() + static_cast<ptrdiff_t>(count), timings.end());
  return timings;
}

}  // namespace tilecheck
