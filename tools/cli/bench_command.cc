// `tilecheck bench`: times the tiling function per case and names the slowest inputs.
#include <fmt/format.h>

#include <algorithm>

#include "harness/files/json.h"
#include "harness/model/binary_codec.h"
#include "tools/cli/command.h"
#include "tools/session/operator_session.h"
#include "tools/worker/bench_job.h"

namespace tilecheck {
namespace {

struct BenchOptions {
  std::string folder;
  std::vector<std::string> cases;
  double seconds = 0.02;
  uint64_t slowest = 5;
  CommonOptions common;
};

struct Timing {
  PlannedCase planned;
  Status status;
  std::optional<BenchResult> result{};  ///< Nothing if tiling was not reached or did not return.

  double Microseconds() const { return result ? result->seconds_per_call * 1e6 : -1; }
};

Timing TimeCase(OperatorSession& session, PlannedCase planned, double seconds) {
  Worker& worker = *session.Open(*planned.profile, Flavour::kOptimised).worker;
  const Outcome outcome = worker.Run(planned.bound, Depth::kQuick);
  Timing timing{std::move(planned), outcome.status};
  if (outcome.status <= Status::kRejected && outcome.stage == Stage::kTiling && outcome.incomplete.empty()) {
    timing.result = Decode<BenchResult>(worker.RunJob(kBenchJob, Encode(BenchRequest{timing.planned.bound, seconds})));
  }
  return timing;
}

Json TimingsToJson(const std::vector<Timing>& timings) {
  Json list = Json::array();
  for (const Timing& timing : timings) {
    list.push_back({{"name", timing.planned.bound.name},
                    {"profile", timing.planned.profile->name},
                    {"status", ToString(timing.status)},
                    {"microseconds", timing.result ? Json(timing.Microseconds()) : Json()},
                    {"calls", timing.result ? timing.result->calls : 0}});
  }
  return list;
}

ExitStatus Bench(const BenchOptions& options) {
  if (options.seconds <= 0) throw InputError("--time: expected more than 0 seconds");
  OperatorSession session(options.folder, options.common);
  std::vector<Timing> timings;
  for (const CaseFile& file : session.ReadCases(options.cases)) {
    for (PlannedCase& planned : session.Plan(file, Flavour::kOptimised)) {
      const Timing& timing = timings.emplace_back(TimeCase(session, std::move(planned), options.seconds));
      if (options.common.json) continue;
      fmt::print("{:>12}  {} on {}{}\n", timing.result ? fmt::format("{:.2f} us", timing.Microseconds()) : "not timed",
                 timing.planned.bound.name, timing.planned.profile->name,
                 timing.status == Status::kAccepted ? "" : " (" + ToString(timing.status) + ")");
    }
  }
  std::vector<Timing> slowest = timings;
  std::erase_if(slowest, [](const Timing& timing) { return !timing.result; });
  if (slowest.empty()) throw HarnessError("no case reached the end of tiling, so nothing was timed");
  std::ranges::sort(slowest, std::greater(), &Timing::Microseconds);
  if (slowest.size() > options.slowest)
    slowest.erase(slowest.begin() + static_cast<ptrdiff_t>(options.slowest), slowest.end());
  if (options.common.json) {
    fmt::print("{}", FormatJson({{"op", session.OpType()},
                                 {"results", TimingsToJson(timings)},
                                 {"slowest", TimingsToJson(slowest)}}));
    return ExitStatus::kClean;
  }
  fmt::print("slowest:\n");
  for (const Timing& timing : slowest)
    fmt::print("{:>9.2f} us  {}: {}\n", timing.Microseconds(), timing.planned.bound.name,
               ToString(timing.planned.bound));
  return ExitStatus::kClean;
}

const SubcommandRegistration kBench([] {
  auto options = std::make_shared<BenchOptions>();
  return Subcommand{
      "bench", "Time the tiling function per case and name the slowest inputs",
      "  tilecheck bench cases/blocked_matmul\n  tilecheck bench ops/tile --cases fuzz/tile/corpus --slowest 10",
      options->common.After(
          {{"OP", "The operator's folder", &options->folder, true},
           {"--cases", "Case file, or a folder of them such as a corpus (default: the operator's own)", &options->cases,
            false, "FILE"},
           {"--time", "Time to spend in tiling for each case (default 0.02)", &options->seconds, false, "SECONDS"},
           {"--slowest", "How many of the slowest cases to name (default 5)", &options->slowest, false, "N"}}),
      [options] { return Bench(*options); }};
});

}  // namespace
}  // namespace tilecheck
