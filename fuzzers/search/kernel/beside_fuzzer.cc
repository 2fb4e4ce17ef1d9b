#include "fuzzers/search/kernel/beside_fuzzer.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

#include "harness/files/scratch_folder.h"
#include "harness/isolation/interrupt.h"

namespace tilecheck {
namespace {

using Clock = std::chrono::steady_clock;

KernelHarvest SearchAfterwards(KernelSearch search, uint64_t runs) {
  // A slice of the kernel takes about as long as this many runs of tiling, and so does a variant of a small kernel.
  constexpr uint64_t kRunsPerTurn = 10'000;
  constexpr uint64_t kLeastVariants = 8;
  const uint64_t turns = 1 + runs / kRunsPerTurn;
  while (!Interrupted() && (search.VariantsBuilt() < kLeastVariants + turns) && search.BuildNextVariant()) continue;
  for (uint64_t turn = 0; turn < turns && search.RunSlice(Interrupted);) ++turn;
  return search.Finish();
}

KernelHarvest SearchAlongside(KernelSearch search, std::chrono::milliseconds time, const std::atomic<bool>& fuzzing) {
  constexpr std::chrono::milliseconds kNap{20};
  const auto is_over = [&] { return !fuzzing || Interrupted(); };
  while (!is_over()) {
    const bool built = search.BuildNextVariant();
    if (!search.RunSlice(is_over) && !built) std::this_thread::sleep_for(kNap);
  }
  // The time leaves out the build, so a short search still gets to its keys. But it must end soon after the fuzzer.
  constexpr std::chrono::seconds kTimeForKeys{10};
  const Clock::time_point last_build = Clock::now() + kTimeForKeys;
  while (!Interrupted() && (search.VariantsBuilt() == 0 || (search.HasUnbuiltKey() && Clock::now() < last_build))) {
    if (!search.BuildNextVariant()) break;
  }
  const Clock::time_point end = Clock::now() + std::max<std::chrono::milliseconds>(time / 10, std::chrono::seconds(1));
  search.RunSlice([&] { return Interrupted() || Clock::now() > end; });
  return search.Finish();
}

}  // namespace

KernelHarvest SearchKernelBesideFuzzer(const KernelSubject& subject, const Relations& relations,
                                       std::chrono::milliseconds time, uint64_t runs,
                                       const std::function<void(const std::string&)>& fuzz) {
  const ScratchFolder scratch;
  const std::string plan_file = scratch.Write("plans", "");
  if (time.count() == 0) {
    fuzz(plan_file);
    return SearchAfterwards(KernelSearch(subject, relations, plan_file), runs);
  }
  std::atomic<bool> fuzzing = true;
  std::future<KernelHarvest> harvest = std::async(
      std::launch::async, [&] { return SearchAlongside(KernelSearch(subject, relations, plan_file), time, fuzzing); });
  try {
    fuzz(plan_file);
  } catch (...) {
    fuzzing = false;
    throw;
  }
  fuzzing = false;
  return harvest.get();
}

}  // namespace tilecheck
