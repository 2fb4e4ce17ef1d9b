// How `check` grows with ten times the cases, or ten times the operators.
#include <fmt/core.h>

#include <cmath>
#include <regex>

#include "harness/files/text_file.h"
#include "tools/benchmarks/comparison.h"
#include "tools/benchmarks/measured_command.h"

namespace tilecheck {
namespace {

int Scaled(int count) { return std::max(1, static_cast<int>(std::lround(count * benchmark_options.scale))); }

// A copy of the tutorial's operator under another name, with cases.
void WriteOperator(const ScratchFolder& scratch, const std::string& tree, int number, int case_count) {
  const std::string folder = fmt::format("{}/ops/scale{}/", tree, number);
  for (const char* file : {"op_host/scale.cpp", "op_kernel/scale_tiling_data.h"}) {
    const std::string text = ReadFile(InProject("docs/examples/scale") / file);
    scratch.Write(folder + file, std::regex_replace(text, std::regex("Scale"), fmt::format("Scale{}", number)));
  }
  std::string cases;
  for (int i = 0; i < case_count; ++i) {
    cases += fmt::format(R"({}{{"name": "c{}", "inputs": {{"x": {{"shape": [{}, 1024], "dtype": "float16"}}}}}})",
                         i == 0 ? "" : ",\n", i, 1 + i);
  }
  scratch.Write(folder + "cases.json", R"({"version": 1, "cases": [)" + cases + "]}");
}

struct Growth {
  Measurement recording;  ///< `check --update`, which builds.
  Measurement gating;     ///< `check` after it.
};

struct TreeSize {
  int operators;
  int cases_each;
};

Growth CheckTree(const ScratchFolder& scratch, TreeSize size) {
  const auto [operators, cases_each] = size;
  const std::string tree = fmt::format("{}x{}", operators, cases_each);
  scratch.Write(tree + "/tilecheck.json", R"({"version": 1})");
  for (int i = 0; i < operators; ++i) WriteOperator(scratch, tree, i, cases_each);
  return {MeasureCommand(TilecheckCommand({"check", scratch.Path() / tree, "--update"}, scratch)),
          MeasureCommand(TilecheckCommand({"check", scratch.Path() / tree}, scratch))};
}

void ReportGrowth(benchmark::State& state, TreeSize smaller, TreeSize larger) {
  const ScratchFolder scratch;
  CheckTree(scratch, {1, 1});  // Precompiles the common headers, which would flatter the ratio.
  for ([[maybe_unused]] auto iteration : state) {
    const Growth small = CheckTree(scratch, smaller);
    const Growth large = CheckTree(scratch, larger);
    ReportRatio(state, "update_seconds", large.recording.seconds, small.recording.seconds);
    ReportRatio(state, "seconds", large.gating.seconds, small.gating.seconds);
    ReportRatio(state, "mib", large.gating.peak_mib, small.gating.peak_mib);
  }
}

void ManyCases(benchmark::State& state) { ReportGrowth(state, {1, Scaled(10'000)}, {1, 10 * Scaled(10'000)}); }
BENCHMARK(ManyCases)->Iterations(1);

void ManyOperators(benchmark::State& state) { ReportGrowth(state, {Scaled(100), 3}, {10 * Scaled(100), 3}); }
BENCHMARK(ManyOperators)->Iterations(1);

}  // namespace
}  // namespace tilecheck
