// What outlives a fuzzing child: it lies in memory that the child shares with its supervisor.
#pragma once

#include <array>

#include "fuzzers/generation/generator.h"
#include "fuzzers/search/target/engine.h"
#include "fuzzers/search/target/fuzz_job.h"
#include "fuzzers/search/target/plan_sampler.h"

namespace tilecheck {

struct SharedState {
  static constexpr size_t kCoverageSlots = size_t{1} << 20;

  FuzzCounts counts{};
  uint64_t seeds_run = 0;
  Experience experience{};
  bool refuses_after_some_call = false;  ///< A RefusalWatch has caught the operator at it.
  std::array<uint64_t, 4096> rejections{};
  std::array<ColumnCounts, 4096> columns{};
  /// For each edge or feature, a bit for each class of hit count seen: in accepted cases, and in any.
  std::array<uint8_t, kCoverageSlots> seen_accepted{};
  std::array<uint8_t, kCoverageSlots> seen{};
  /// Whether a typical case that was accepted has reached it.
  std::array<uint8_t, kCoverageSlots> seen_typical{};
  PlanTraits plan_traits{};
  /// The encoded case that is running; of size 0 between runs.
  size_t input_size = 0;
  std::array<char, kMaxInputBytes> input{};
};

}  // namespace tilecheck
