// Times the tiling function alone, with Google Benchmark, inside a worker.
#pragma once

#include <string>

#include "harness/model/runner.h"

namespace tilecheck {

constexpr const char* kBenchJob = "bench";

/// Takes an encoded int64_t, and so many times forks a child that ends at once. The baseline of an isolated case.
constexpr const char* kBareForkJob = "bare-fork";

struct BenchRequest {
  Case bound{};
  double min_seconds = 0;  ///< How long the timed calls must take together.

  TILECHECK_FIELDS(bound, min_seconds)
};

struct BenchResult {
  double seconds_per_call = 0;
  int64_t calls = 0;
};

/// Takes an encoded BenchRequest, whose case must reach tiling and return, and gives an encoded BenchResult.
/// Throws HarnessError if a repeated call crashes.
std::string RunBenchJob(const std::string& request, Runner& runner);

std::string RunBareForkJob(const std::string& request, Runner& runner);

}  // namespace tilecheck
