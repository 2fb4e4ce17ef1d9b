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

TimeLeft CountDownFrom(std::chrono::milliseconds time) {
  return [end = Clock::now() + time] { return std::chrono::duration<double>(end - Clock::now()); };
}

// One kernel search, from its start to its harvest.
class ScheduledSearch {
 public:
  ScheduledSearch(const KernelSubject& subject, const KernelSchedule& schedule, const std::string& plan_file)
      : schedule_(schedule), search_(subject, plan_file) {}

  KernelHarvest AfterTheFuzzer() {
    return Harvest([&] {
      // The kernel gets one slice for every so many runs of tiling.
      constexpr uint64_t kRunsPerSlice = 2'000;
      StartRemainingPairs();
      uint64_t slices = 0;
      while (slices * kRunsPerSlice < std::max<uint64_t>(schedule_.runs, 1) && search_.RunSlice(EndlessTime)) ++slices;
    });
  }

  KernelHarvest ForTheRestOfTheTime() {
    return Harvest([&] {
      const TimeLeft time_left = CountDownFrom(schedule_.time - schedule_.FuzzersTime());
      while (time_left().count() > 0 && !Interrupted()) {
        const bool started = search_.StartNextPair();
        if (!search_.RunSlice(time_left) && !started) break;
      }
      FinishTimedSearch();
    });
  }

  KernelHarvest Alongside(const std::atomic<bool>& fuzzing) {
    return Harvest([&] {
      constexpr std::chrono::milliseconds kNap{20};
      const TimeLeft of_fuzzer = CountDownFrom(schedule_.time);
      const TimeLeft time_left = [&] { return fuzzing ? of_fuzzer() : std::chrono::duration<double>::zero(); };
      while (fuzzing && !Interrupted()) {
        const bool started = search_.StartNextPair();
        if (!search_.RunSlice(time_left) && !started) std::this_thread::sleep_for(kNap);
      }
      FinishTimedSearch();
    });
  }

 private:
  void StartRemainingPairs() {
    const Clock::time_point start = Clock::now();
    size_t started = 0;
    while (!Interrupted() && Clock::now() < start + schedule_.time_for_builds && search_.StartNextPair())
      schedule_.progress(++started);
    time_of_late_builds_ = Clock::now() - start;
  }

  void FinishTimedSearch() {
    StartRemainingPairs();
    // The pairs that were started last get their share too.
    search_.RunSlice(CountDownFrom(std::max<std::chrono::milliseconds>(schedule_.time / 40, std::chrono::seconds(1))));
  }

  KernelHarvest Harvest(const std::function<void()>& work) {
    try {
      work();
      search_.SettleInexactKeys(schedule_.time_to_settle);
    } catch (const HarnessError&) {
      // An interruption ends a slow call with an error.
      if (!Interrupted()) throw;
    }
    KernelHarvest harvest = search_.Finish();
    harvest.time_of_late_builds = time_of_late_builds_;
    return harvest;
  }

  const KernelSchedule& schedule_;
  KernelSearch search_;
  std::chrono::duration<double> time_of_late_builds_{};
};

}  // namespace

KernelHarvest SearchKernelBesideFuzzer(const KernelSubject& subject, const KernelSchedule& schedule,
                                       const std::function<void(const std::string&)>& fuzz) {
  const ScratchFolder scratch;
  const std::string plan_file = scratch.Write("plans", "");
  if (schedule.time.count() == 0) {
    fuzz(plan_file);
    return ScheduledSearch(subject, schedule, plan_file).AfterTheFuzzer();
  }
  if (!schedule.has_own_core) {
    fuzz(plan_file);
    return ScheduledSearch(subject, schedule, plan_file).ForTheRestOfTheTime();
  }
  std::atomic<bool> fuzzing = true;
  std::future<KernelHarvest> harvest =
      std::async(std::launch::async, [&] { return ScheduledSearch(subject, schedule, plan_file).Alongside(fuzzing); });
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
