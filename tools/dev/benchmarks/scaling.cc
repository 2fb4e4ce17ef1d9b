// How `check` grows with ten times the cases, or ten times the operators.
#include <fmt/format.h>

#include <cmath>
#include <regex>

#include "harness/files/text_file.h"
#include "tools/dev/benchmarks/comparison.h"
#include "tools/dev/benchmarks/measured_command.h"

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

// Writes a tree, and returns the command that checks it.
Command CheckOfTree(const ScratchFolder& scratch, int operators, int cases_each) {
  const std::string tree = fmt::format("{}x{}", operators, cases_each);
  scratch.Write(tree + "/tilecheck.json", R"({"version": 1})");
  for (int i = 0; i < operators; ++i) WriteOperator(scratch, tree, i, cases_each);
  return TilecheckCommand({"check", scratch.Path() / tree, "--update"}, scratch);
}

void ReportGrowth(benchmark::State& state, const std::string& name, const Command& smaller, const Command& larger) {
  const Measurement small = MeasureCommand(smaller);
  const Measurement large = MeasureCommand(larger);
  ReportRatio(state, name + "seconds", large.seconds, small.seconds);
  ReportRatio(state, name + "mib", large.peak_mib, small.peak_mib);
}

// Precompiles the common headers, which would otherwise flatter the ratio.
void WarmUp(const ScratchFolder& scratch) { MeasureCommand(CheckOfTree(scratch, 1, 1)); }

void ManyCases(benchmark::State& state) {
  const ScratchFolder scratch;
  WarmUp(scratch);
  const int count = Scaled(10'000);
  for ([[maybe_unused]] auto iteration : state)
    ReportGrowth(state, "", CheckOfTree(scratch, 1, count), CheckOfTree(scratch, 1, 10 * count));
}
BENCHMARK(ManyCases)->Iterations(1);

void ManyOperators(benchmark::State& state) {
  const ScratchFolder scratch;
  WarmUp(scratch);
  const Command smaller = CheckOfTree(scratch, Scaled(100), 3);
  const Command larger = CheckOfTree(scratch, 10 * Scaled(100), 3);
  for ([[maybe_unused]] auto iteration : state) {
    ReportGrowth(state, "cold_", smaller, larger);
    ReportGrowth(state, "built_", smaller, larger);
  }
}
BENCHMARK(ManyOperators)->Iterations(1);

}  // namespace
}  // namespace tilecheck
