// What the kernel check costs: for one plan, and for the fuzzer.
#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "harness/files/json.h"
#include "harness/model/bind.h"
#include "tools/app/session/test_subject.h"
#include "tools/dev/benchmarks/comparison.h"
#include "tools/dev/benchmarks/measured_command.h"

namespace tilecheck {
namespace {

// Against a call of tiling in a warm worker. The argument is the number of elements.
void KernelOfOnePlan(benchmark::State& state) {
  TestSubject op({.folder = InProject("cases/broadcast_add")}, LocalBackend());
  const Instance& instance = op.Open(op.DefaultChip());
  const Tensor tensor{.shape = {state.range(0)}, .dtype = DataType::kFloat16};
  const Case bound = Bind({.inputs = {{"x1", {tensor}}, {"x2", {tensor}}}}, instance.signature);
  KernelRunner& kernel = op.Programs().KernelOf(instance);
  Outcome outcome = instance.worker->RunWarm(bound, Depth::kQuick);
  kernel.Observe(instance.profile, bound, outcome, {});
  if (outcome.kernel->status != KernelStatus::kRan) return state.SkipWithError(outcome.kernel->reason.c_str());
  std::vector<double> kernel_seconds;
  std::vector<double> tiling_seconds;
  for ([[maybe_unused]] auto iteration : state) {
    tiling_seconds.push_back(SecondsOf([&] { outcome = instance.worker->RunWarm(bound, Depth::kQuick); }));
    kernel_seconds.push_back(SecondsOf([&] { kernel.Observe(instance.profile, bound, outcome, {}); }));
  }
  const auto median_ms = [](std::vector<double>& seconds) {
    std::ranges::sort(seconds);
    return 1000 * seconds[seconds.size() / 2];
  };
  ReportRatio(state, "median_ms", median_ms(kernel_seconds), median_ms(tiling_seconds));
}
BENCHMARK(KernelOfOnePlan)->Arg(1000)->Arg(1'000'000)->Iterations(501);
BENCHMARK(KernelOfOnePlan)->Arg(int64_t{1} << 32)->Iterations(3);

// The fastest of a few runs of the kernel of a sample operator, whose two inputs have these shapes.
double SecondsOfKernel(const std::string& folder, const Dims& first, const Dims& second) {
  constexpr int kRuns = 15;
  TestSubject op({.folder = InProject(folder)}, LocalBackend());
  const Instance& instance = op.Open(op.DefaultChip());
  const auto input = [&](size_t index, const Dims& shape) {
    return Port{instance.signature.inputs[index].name, {{.shape = shape, .dtype = DataType::kFloat16}}};
  };
  const Case bound = Bind({.inputs = {input(0, first), input(1, second)}}, instance.signature);
  KernelRunner& kernel = op.Programs().KernelOf(instance);
  double fastest = std::numeric_limits<double>::max();
  for (int run = 0; run < kRuns; ++run) {
    Outcome outcome = instance.worker->RunWarm(bound, Depth::kQuick);
    fastest = std::min(fastest, SecondsOf([&] { kernel.Observe(instance.profile, bound, outcome, {}); }));
    if (outcome.kernel->status != KernelStatus::kRan) throw HarnessError(outcome.kernel->reason);
  }
  return fastest;
}

// A 1024 x 1024 x 4096 product on all cube cores, against a sum of a million elements.
void KernelOfAMatmul(benchmark::State& state) {
  for ([[maybe_unused]] auto iteration : state) {
    ReportRatio(state, "ms", 1000 * SecondsOfKernel("cases/blocked_matmul", {1024, 4096}, {4096, 1024}),
                1000 * SecondsOfKernel("cases/broadcast_add", {1'000'000}, {1'000'000}));
  }
}
BENCHMARK(KernelOfAMatmul)->Iterations(1);

// Against the same search with --no-kernel.
void KernelBesideFuzzer(benchmark::State& state) {
  const auto per_second = [](const char* flag) {
    const ScratchFolder scratch;
    const std::string seconds = fmt::format("{}", benchmark_options.seconds > 0 ? benchmark_options.seconds : 10);
    const Command command = TilecheckCommand({"fuzz", InProject("cases/rms_norm"), "--profile", "Ascend910B1", "--time",
                                              seconds, "--seed", "1", "--out", scratch.Path() / "out", "--json", flag},
                                             scratch);
    const Json run = Json::parse(MeasureCommand(command).out);
    return run.at("executions").get<double>() / run.at("seconds").get<double>();
  };
  for ([[maybe_unused]] auto iteration : state) {
    ReportRatio(state, "per_second", per_second("--require-kernel"), per_second("--no-kernel"));
  }
}
BENCHMARK(KernelBesideFuzzer)->Iterations(1);

}  // namespace
}  // namespace tilecheck
