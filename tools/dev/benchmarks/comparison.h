// What every benchmark shares: it measures tilecheck and a baseline in the same run, and reports their ratio.
#pragma once

#include <benchmark/benchmark.h>

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

namespace tilecheck {

/// The arguments that are not Google Benchmark's own.
struct BenchmarkOptions {
  std::filesystem::path folder{};           ///< --operator=DIR, a real one.
  std::filesystem::path cases{};            ///< --cases=FILE, for that operator.
  std::vector<std::string> with{};          ///< --with=DIR
  std::vector<std::string> real_headers{};  ///< -IDIR and -DNAME, to compile it without tilecheck.
  std::filesystem::path other_program{};    ///< --against=PROGRAM, another build of tilecheck.
  double seconds = 0;                       ///< --seconds=N, in place of each fuzzing run's default.
  double scale = 1;                         ///< --scale=X multiplies the numbers of cases and operators.
};

/// Set before any benchmark runs.
inline BenchmarkOptions benchmark_options;

inline std::filesystem::path InProject(const std::string& path) {
  return std::filesystem::path(TILECHECK_SOURCE_DIR) / path;
}

template <class Work>
double SecondsOf(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Adds the counters NAME, NAME_base and NAME_ratio.
inline void ReportRatio(benchmark::State& state, const std::string& name, double ours, double baseline) {
  state.counters[name] = ours;
  state.counters[name + "_base"] = baseline;
  state.counters[name + "_ratio"] = ours / baseline;
}

}  // namespace tilecheck
