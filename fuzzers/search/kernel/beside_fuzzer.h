// Decides when the kernel search runs, and for how long.
#pragma once

#include <chrono>
#include <functional>
#include <string>

#include "fuzzers/search/kernel/kernel_search.h"

namespace tilecheck {

struct KernelSchedule {
  std::chrono::milliseconds time{};  ///< The fuzzer's limits, where 0 is none.
  uint64_t runs = 0;
  /// How long it may take, once the fuzzer is done, to start the pairs of tiling key and dtypes that are still waiting.
  std::chrono::milliseconds time_for_builds{};
  std::function<void(size_t started)> progress = [](size_t) {};  ///< Is told of each of those.
  bool has_own_core = true;                                      ///< Whether it may run at the same time as the fuzzer.
  /// How long it may take at the end to run a plan of each key of which none has run to its end.
  std::chrono::duration<double> time_to_settle = EndlessTime();

  /// The fuzzer's part of `time`: all of it, or half if the two have to take turns.
  std::chrono::milliseconds FuzzersTime() const { return has_own_core ? time : time - time / 2; }
};

/// Calls `fuzz`, which must run the fuzzer with the file that it is given as FuzzRequest::plan_file, and runs the
/// sampled plans through the kernel.
///
/// With a time limit, the kernel search runs on a second thread while the fuzzer does, or, if it has no core of its
/// own, for the part of the time that the fuzzer leaves. Without a time limit it follows the fuzzer, and does an amount
/// of work that depends on `runs` alone, so that the same seed gives the same result. It always ends by starting every
/// pair that the fuzzer has reached.
KernelHarvest SearchKernelBesideFuzzer(const KernelSubject& subject, const KernelSchedule& schedule,
                                       const std::function<void(const std::string& plan_file)>& fuzz);

}  // namespace tilecheck
