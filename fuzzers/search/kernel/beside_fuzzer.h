// Decides when the kernel search runs, and for how long.
#pragma once

#include <chrono>
#include <functional>
#include <string>

#include "fuzzers/search/kernel/kernel_search.h"

namespace tilecheck {

/// Calls `fuzz`, which must run the fuzzer with the file that it is given as FuzzRequest::plan_file, and runs the
/// sampled plans through the kernel. `time` and `runs` are the fuzzer's limits, where 0 is none.
///
/// With a time limit, the kernel search runs on a second thread while the fuzzer does, and afterwards only for long
/// enough to try each key. Without one it follows the fuzzer, and does an amount of work that depends on `runs` alone,
/// so that the same seed gives the same result.
KernelHarvest SearchKernelBesideFuzzer(const KernelSubject& subject, const Relations& relations,
                                       std::chrono::milliseconds time, uint64_t runs,
                                       const std::function<void(const std::string& plan_file)>& fuzz);

}  // namespace tilecheck
