// The work of one fuzzing child: propose a case, run it, keep what is new.
#pragma once

#include <chrono>

#include "fuzzers/search/target/shared_state.h"
#include "harness/isolation/interrupt.h"

namespace tilecheck {

/// What a child inherits from its supervisor.
struct FuzzContext {
  const FuzzRequest& request;
  Runner& runner;
  SearchEngine& engine;
  SharedState& shared;
  Harvest& harvest;
  std::chrono::steady_clock::time_point deadline;

  bool Finished() const {
    return Interrupted() || (request.runs != 0 && shared.counts.executions >= request.runs) ||
           std::chrono::steady_clock::now() >= deadline;
  }
};

/// Fuzzes until the run is finished or this process is damaged, then exits with status 0. Each addition to the harvest
/// is at once appended to the file `journal`, as the encoding of a string that holds an encoded Harvest.
[[noreturn]] void RunFuzzLoop(const FuzzContext& context, int journal);

}  // namespace tilecheck
