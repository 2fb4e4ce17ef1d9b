// The fuzzing job of a worker: what it is asked, and what it answers.
#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "fuzzers/generation/generator.h"
#include "fuzzers/search/target/harvest.h"
#include "harness/model/runner.h"

namespace tilecheck {

/// The name to give Worker::RunJob.
constexpr const char* kFuzzJob = "fuzz";

struct FuzzRequest {
  uint64_t seed = 0;
  std::chrono::milliseconds time{0};  ///< 0 for no limit.
  uint64_t runs = 0;                  ///< 0 for no limit.
  std::vector<Case> seeds{};          ///< Bound cases, which run first and in order.
  GeneratorHints hints{};
  std::string progress_file{};  ///< If set, replaced now and then by an encoded FuzzCounts.
  std::string plan_file{};      ///< If set, a PlanSampler adds the plans that are worth a run of the kernel.

  TILECHECK_FIELDS(seed, time, runs, seeds, hints, progress_file, plan_file)
};

/// Every case that the search proposed counts once. Repeats made to check or shrink a case do not count.
struct FuzzCounts {
  uint64_t executions = 0;
  /// Accepted by the operator, and not out of contract. It stays 0 for as long as only empty cases are accepted.
  uint64_t accepted = 0;
  uint64_t typical = 0;  ///< Those of the accepted ones that are typical.
  uint64_t empty = 0;    ///< All outputs were empty.
  uint64_t timeouts = 0;
  uint64_t unsupported = 0;  ///< The operator called an API that tilecheck does not implement.
  uint64_t edges = 0;
  uint64_t keys = 0;
  uint64_t suspects = 0;  ///< Distinct findings before triage.
  uint64_t restarts = 0;
  uint64_t routes_tried = 0;  ///< A bit for each Route, as in the next.
  uint64_t routes_accepted = 0;
};

struct Rejection {
  std::string reason{};  ///< The first message logged at one place.
  uint64_t count = 0;

  TILECHECK_FIELDS(reason, count)
};

/// How one of the OpDef's dtype columns fared, from the first accepted case on.
struct ColumnCounts {
  uint64_t tried = 0;
  uint64_t accepted = 0;
};

struct FuzzReport {
  FuzzCounts counts{};
  Harvest harvest{};
  std::vector<Rejection> rejections{};  ///< The most common first.
  std::vector<ColumnCounts> columns{};
  double seconds = 0;
  double cpu_seconds = 0;

  TILECHECK_FIELDS(counts, harvest, rejections, columns, seconds, cpu_seconds)
};

/// Takes an encoded FuzzRequest and returns an encoded FuzzReport. It runs cases only in forked children, and starts
/// a new one when a fault has killed or damaged the last. Throws HarnessError if the program has no libFuzzer.
std::string RunFuzzJob(const std::string& request, Runner& runner);

}  // namespace tilecheck
