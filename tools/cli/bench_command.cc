// `tilecheck bench`: times the tiling function per case and names the slowest inputs.
#include <fmt/format.h>

#include "harness/files/json.h"
#include "tools/app/bench.h"
#include "tools/cli/command.h"

namespace tilecheck {
namespace {

struct BenchOptions {
  double seconds = 0.02;
  uint64_t slowest = 5;
  CommonOptions common;
};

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

RunStatus Bench(const BenchOptions& options) {
  TestSubject op(options.common.spec, LocalBackend());
  const std::vector<Timing> timings = TimeCases(op, options.seconds);
  const std::vector<Timing> slowest = Slowest(timings, options.slowest);
  if (options.common.json) {
    fmt::print(
        "{}",
        FormatJson({{"op", op.Type()}, {"results", TimingsToJson(timings)}, {"slowest", TimingsToJson(slowest)}}));
    return RunStatus::kClean;
  }
  for (const Timing& timing : timings) {
    fmt::print("{:>12}  {} on {}{}\n", timing.result ? fmt::format("{:.2f} us", timing.Microseconds()) : "not timed",
               timing.planned.bound.name, timing.planned.profile->name,
               timing.status == Status::kAccepted ? "" : " (" + ToString(timing.status) + ")");
  }
  fmt::print("slowest:\n");
  for (const Timing& timing : slowest)
    fmt::print("{:>9.2f} us  {}: {}\n", timing.Microseconds(), timing.planned.bound.name,
               ToString(timing.planned.bound));
  return RunStatus::kClean;
}

const SubcommandRegistration kBench([] {
  auto options = std::make_shared<BenchOptions>();
  return Subcommand{
      "bench", "Time the tiling function per case and name the slowest inputs",
      "  tilecheck bench cases/blocked_matmul\n  tilecheck bench ops/tile --cases fuzz/tile/corpus --slowest 10",
      options->common.After(
          {{"OP", "The operator's folder", &options->common.spec.folder, true},
           {"--cases", "Case file, or a folder of them such as a corpus (default: the operator's own)",
            &options->common.spec.cases, false, "FILE"},
           {"--time", "Time to spend in tiling for each case (default 0.02)", &options->seconds, false, "TIME"},
           {"--slowest", "How many of the slowest cases to name (default 5)", &options->slowest, false, "N"}}),
      [options] { return Bench(*options); }};
});

}  // namespace
}  // namespace tilecheck
