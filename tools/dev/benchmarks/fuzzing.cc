// How fast the fuzzer runs, alone and in a campaign, and how much memory it holds over time.
#include <fmt/format.h>

#include <algorithm>

#include "harness/files/json.h"
#include "tools/dev/benchmarks/comparison.h"
#include "tools/dev/benchmarks/measured_command.h"

namespace tilecheck {
namespace {

std::string FuzzSeconds(int by_default) {
  return fmt::format("{}", benchmark_options.seconds > 0 ? benchmark_options.seconds : by_default);
}

Json FuzzFolder(const std::string& folder, int seconds, const std::function<void(pid_t)>& meanwhile = {}) {
  const ScratchFolder scratch;
  const Command command =
      TilecheckCommand({"fuzz", InProject(folder), "--profile", "Ascend910B1", "--time", FuzzSeconds(seconds), "--seed",
                        "1", "--out", scratch.Path() / "out", "--json"},
                       scratch);
  return Json::parse(MeasureCommand(command, meanwhile).out);
}

void Fuzzing(benchmark::State& state, const char* folder) {
  constexpr int kEmptyRuns = 3'000'000;
  for ([[maybe_unused]] auto iteration : state) {
    const Json run = FuzzFolder(folder, 10);
    const Measurement empty = MeasureCommand(
        {.arguments = {TILECHECK_BINARY_DIR "/tests/empty_fuzz_target", fmt::format("-runs={}", kEmptyRuns)}});
    ReportRatio(state, "per_second", run.at("executions").get<double>() / run.at("seconds").get<double>(),
                kEmptyRuns / empty.seconds);
  }
}
BENCHMARK_CAPTURE(Fuzzing, scale, "docs/examples/scale")->Iterations(1);
BENCHMARK_CAPTURE(Fuzzing, rms_norm, "cases/rms_norm")->Iterations(1);

void FuzzingWithinContract(benchmark::State& state) {
  const ScratchFolder scratch;
  Json form;
  for (const char* input : {"a", "b", "c", "d", "e", "f", "g", "h"}) form["inputs"][input]["shape"] = {"B", "S", "H"};
  form["where"] = {"a.dtype == b.dtype"};
  const std::string contract =
      scratch.Write("contract.json", FormatJson({{"version", 1}, {"calls", Json::array({form})}}));
  const auto per_second = [&](std::vector<std::string> more) {
    const ScratchFolder out;
    more.insert(more.begin(), {"fuzz", InProject("tests/fixtures/assuming/eight_agree"), "--time", FuzzSeconds(10),
                               "--seed", "1", "--out", out.Path(), "--json"});
    const Json run = Json::parse(MeasureCommand(TilecheckCommand(more, scratch)).out);
    return run.at("executions").get<double>() / run.at("seconds").get<double>();
  };
  for ([[maybe_unused]] auto iteration : state) {
    ReportRatio(state, "per_second", per_second({"--contract", contract}), per_second({}));
  }
}
BENCHMARK(FuzzingWithinContract)->Iterations(1);

void CampaignJobs(benchmark::State& state) {
  const ScratchFolder scratch;
  const auto executions = [&](const char* jobs) {
    const Command command = TilecheckCommand({"campaign", InProject("cases/rms_norm"), "--time", FuzzSeconds(30),
                                              "--jobs", jobs, "--seed", "1", "--out", scratch.Path() / jobs, "--json"},
                                             scratch);
    const Json report = Json::parse(MeasureCommand(command).out);
    double total = 0;
    for (const Json& target : report.at("targets")) total += target.at("executions").get<double>();
    return total;
  };
  for ([[maybe_unused]] auto iteration : state) ReportRatio(state, "executions", executions("2"), executions("1"));
}
BENCHMARK(CampaignJobs)->Iterations(1);

// The largest process in the last sixth of the run, against the same in its second sixth.
void LongRunMemory(benchmark::State& state) {
  for ([[maybe_unused]] auto iteration : state) {
    std::vector<double> mib;
    const Json run =
        FuzzFolder("cases/slice", 1800, [&](pid_t process) { mib.push_back(LargestResidentMib(process)); });
    // The samples end with the search, but for a moment of triage. Those before it are of the build.
    const auto sixth = std::max<ptrdiff_t>(run.at("seconds").get<ptrdiff_t>() / 6, 1);
    const auto peak = [&](ptrdiff_t from, ptrdiff_t to) {
      return *std::max_element(mib.end() - std::min(from * sixth, std::ssize(mib)), mib.end() - to * sixth);
    };
    ReportRatio(state, "mib", peak(1, 0), peak(5, 4));
    state.counters["peak_mib"] = peak(6, 0);
    state.counters["executions"] = run.at("executions").get<double>();
    state.counters["findings"] = static_cast<double>(run.at("findings").size());
  }
}
BENCHMARK(LongRunMemory)->Iterations(1);

}  // namespace
}  // namespace tilecheck
