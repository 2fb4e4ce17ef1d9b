// libFuzzer and the compiler's instrumentation, as the fuzzing loop sees them. fuzzers/search/hooks implements this,
// and is linked only into sanitized workers.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "fuzzers/generation/clues.h"

namespace tilecheck {

/// The largest encoded case.
constexpr size_t kMaxInputBytes = size_t{1} << 19;

class FuzzTarget {
 public:
  virtual ~FuzzTarget() = default;

  /// The input to run next, valid until the next call. `parent` is from the engine's corpus, or the last input.
  virtual std::string_view Mutate(std::string_view parent) = 0;
  /// Runs the input that Mutate returned. Returns whether it may join the engine's corpus.
  virtual bool Execute() = 0;
};

class SearchEngine {
 public:
  virtual ~SearchEngine() = default;

  /// Mutates and executes until the target ends the process.
  [[noreturn]] virtual void Drive(FuzzTarget& target, uint32_t seed) = 0;

  /// How often each edge of the operator's code was taken in this execution.
  virtual std::span<uint8_t> EdgeCounters() = 0;
  /// Counts as coverage, like an edge.
  virtual void AddFeature(uint64_t feature) = 0;

  virtual void StartRecording() = 0;
  virtual ComparisonCounts StopRecording() = 0;
  /// Adds what was compared while recording.
  virtual void CollectClues(Clues& clues) = 0;
};

/// Called once before `main` by the implementation.
void InstallEngine(SearchEngine& engine);

}  // namespace tilecheck
