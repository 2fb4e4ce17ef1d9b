#include "fuzzers/search/kernel/beside_fuzzer.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

#include "harness/files/scratch_folder.h"
#include "harness/isolation/interrupt.h"
#include "harness/model/error.h"

namespace tilecheck {
namespace {

using Clock = std::chrono::steady_clock;

void StartRemainingPairs(KernelSearch& search, const KernelSchedule& schedule) {
  const Clock::time_point end = Clock::now() + schedule.time_for_builds;
  for (size_t started = 1; !Interrupted() && Clock::now() < end && search.StartNextPair(); ++started)
    schedule.progress(started);
}

void SearchAfterwards(KernelSearch& search, const KernelSchedule& schedule) {
  // The kernel gets one slice for every so many runs of tiling.
  constexpr uint64_t kRunsPerSlice = 2'000;
  StartRemainingPairs(search, schedule);
  for (uint64_t slice = 0;
       slice * kRunsPerSlice < std::max<uint64_t>(schedule.runs, 1) && search.RunSlice(Interrupted);)
    ++slice;
}

void FinishTimedSearch(KernelSearch& search, const KernelSchedule& schedule) {
  StartRemainingPairs(search, schedule);
  // The pairs that were started last get their share too.
  const auto end = Clock::now() + std::max<std::chrono::milliseconds>(schedule.time / 20, std::chrono::seconds(1));
  search.RunSlice([&] { return Interrupted() || Clock::now() > end; });
}

void SearchForTheRestOfTheTime(KernelSearch& search, const KernelSchedule& schedule) {
  const Clock::time_point end = Clock::now() + (schedule.time - schedule.FuzzersTime());
  const auto is_over = [&] { return Clock::now() > end || Interrupted(); };
  while (!is_over()) {
    const bool started = search.StartNextPair();
    if (!search.RunSlice(is_over) && !started) break;
  }
  FinishTimedSearch(search, schedule);
}

void SearchAlongside(KernelSearch& search, const KernelSchedule& schedule, const std::atomic<bool>& fuzzing) {
  constexpr std::chrono::milliseconds kNap{20};
  const auto is_over = [&] { return !fuzzing || Interrupted(); };
  while (!is_over()) {
    const bool started = search.StartNextPair();
    if (!search.RunSlice(is_over) && !started) std::this_thread::sleep_for(kNap);
  }
  FinishTimedSearch(search, schedule);
}

KernelHarvest RunKernelSearch(const KernelSubject& subject, const std::string& plan_file,
                              const std::function<void(KernelSearch&)>& work) {
  KernelSearch search(subject, plan_file);
  try {
    work(search);
    search.SettleInexactKeys();
  } catch (const HarnessError&) {
    // An interruption ends a slow call with an error.
    if (!Interrupted()) throw;
  }
  return search.Finish();
}

}  // namespace

KernelHarvest SearchKernelBesideFuzzer(const KernelSubject& subject, const KernelSchedule& schedule,
                                       const std::function<void(const std::string&)>& fuzz) {
  const ScratchFolder scratch;
  const std::string plan_file = scratch.Write("plans", "");
  if (schedule.time.count() == 0) {
    fuzz(plan_file);
    return RunKernelSearch(subject, plan_file, [&](KernelSearch& search) { SearchAfterwards(search, schedule); });
  }
  if (!schedule.has_own_core) {
    fuzz(plan_file);
    return RunKernelSearch(subject, plan_file,
                           [&](KernelSearch& search) { SearchForTheRestOfTheTime(search, schedule); });
  }
  std::atomic<bool> fuzzing = true;
  std::future<KernelHarvest> harvest = std::async(std::launch::async, [&] {
    return RunKernelSearch(subject, plan_file,
                           [&](KernelSearch& search) { SearchAlongside(search, schedule, fuzzing); });
  });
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
