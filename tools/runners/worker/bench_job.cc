#include "tools/runners/worker/bench_job.h"

#include <benchmark/benchmark.h>

#include <chrono>
#include <cstdlib>

#include "fakers/host/executor/executor.h"
#include "harness/isolation/child_process.h"
#include "harness/model/binary_codec.h"

namespace tilecheck {
namespace {

// Tiling is the last call that the executor makes, so the latest time is its time.
class Stopwatch : public CallGuard {
 public:
  bool Call(void (*function)(void*), void* argument, Outcome& /*outcome*/) override {
    const auto start = std::chrono::steady_clock::now();
    function(argument);
    latest = std::chrono::steady_clock::now() - start;
    return true;
  }
  std::vector<uint64_t> Stack() override { return {}; }
  [[noreturn]] void Abandon() override { std::abort(); }

  std::chrono::duration<double> latest{};
};

class ResultKeeper : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override {
    result = {runs[0].real_accumulated_time / static_cast<double>(runs[0].iterations), runs[0].iterations};
  }

  BenchResult result;
};

BenchResult Measure(const BenchRequest& request, const Runner& runner) {
  Stopwatch stopwatch;
  Executor executor(runner.Signature().type, runner.Profile(), stopwatch, runner.Signature().calls);
  Outcome outcome;
  const RunOptions options{.decode_fields = false};
  executor.Run(request.bound, options, outcome);
  benchmark::RegisterBenchmark("tiling",
                               [&](benchmark::State& state) {
                                 for ([[maybe_unused]] auto iteration : state) {
                                   executor.Run(request.bound, options, outcome);
                                   state.SetIterationTime(stopwatch.latest.count());
                                 }
                               })
      ->UseManualTime()
      ->MinTime(request.min_seconds);
  ResultKeeper keeper;
  benchmark::RunSpecifiedBenchmarks(&keeper);
  return keeper.result;
}

}  // namespace

std::string RunBareForkJob(const std::string& request, Runner& /*runner*/) {
  for (auto left = Decode<int64_t>(request); left > 0; --left) ChildProcess([] { return 0; }).Wait();
  return "";
}

std::string RunBenchJob(const std::string& request, Runner& runner) {
  const ChildCall::Result result =
      ChildCall([&] { return Encode(Measure(Decode<BenchRequest>(request), runner)); }).Finish();
  if (result.value.empty())
    throw HarnessError("when tiled again and again, the operator's process " + result.ending.ToString());
  return result.value;
}

}  // namespace tilecheck
