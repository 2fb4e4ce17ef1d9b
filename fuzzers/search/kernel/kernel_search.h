// Runs the plans that the fuzzer samples (fuzzers/search/target/plan_sampler.h) through the kernel.
//
// Building a variant takes as long as thousands of runs, so plans wait in a queue for each pair of tiling key and
// dtypes, and the search takes turns: it starts one more pair, a new key before new dtypes, and then spends a slice of
// work on the queues of those that are started, plans with a new trait first. Work is counted in the model's events and
// not in seconds, so a search that is not cut off by time does the same each time. Every plan first gets a short run,
// and how far that came tells what the whole would take. One that needs more joins a backlog, the cheapest first. Most
// of each slice goes to the backlog of typical sizes, and some to those of odd sizes and of 2^31 elements and more.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "fuzzers/search/target/harvest.h"
#include "fuzzers/search/target/plan_sampler.h"
#include "fuzzers/triage/observer.h"
#include "fuzzers/triage/time_limit.h"
#include "harness/contract/relations/relation.h"
#include "harness/model/kernel_tally.h"

namespace tilecheck {

/// What a search of one operator's kernel works with.
struct KernelSubject {
  size_t chips = 1;  ///< The chip of the search, which is 0, and then its siblings.
  /// Called on the thread that will use the observer.
  std::function<std::unique_ptr<Observer>(size_t chip)> start_observer{};
  Relations relations{};
  std::vector<Case> left_over{};  ///< A case for each pair that an earlier search had no time for. These go first.
};

struct KernelHarvest {
  KernelTally tally{};
  std::vector<Suspect> suspects{};                      ///< The best few for each fault.
  std::vector<Case> left_over{};                        ///< A case for each of the tally's `pairs_left`.
  std::chrono::duration<double> time_of_late_builds{};  ///< What starting the last pairs took after the search's time.
};

/// Use it on the thread that made it.
class KernelSearch {
 public:
  /// Borrows the subject.
  KernelSearch(const KernelSubject& subject, const std::string& plan_file);

  /// Takes in the plans that have been sampled since the last call, and runs the first plan of the pair that is needed
  /// most, building its variant if that is new. Returns false if every pair has been started.
  bool StartNextPair();

  /// Runs waiting plans of the pairs that are started, until it has done one slice of work or the time is over. Returns
  /// false if none was waiting.
  bool RunSlice(const TimeLeft& time_left);

  /// Counts the plans that were never finished. Then gives each key of which no plan has run exactly one more run, of
  /// its smallest plan and with the full budget, as far as the time allows.
  void SettleInexactKeys(std::chrono::duration<double> time);

  KernelHarvest Finish();

 private:
  struct Queue {
    uint64_t key = 0;
    size_t order = 0;  // Of first appearance.
    bool is_left_over = false;
    bool started = false;
    bool cannot_run = false;
    std::deque<SampledPlan> plans{};  // Those with a new trait are in front.
  };

  struct Backlog {
    int64_t work_of_a_slice = 0;
    int64_t work_left = 0;  // A long run is paid for by the slices after it.
    /// Each with its short run, by whether it brings nothing new, and by the events that it needs.
    std::multimap<std::pair<bool, uint64_t>, std::pair<Case, Outcome>> plans{};
  };

  Observer& ObserverOn(size_t chip);
  Queue& Enqueue(SampledPlan plan);
  void TakeInPlans();
  /// Returns the work that it took.
  uint64_t RunNextPlan(Queue& queue);
  /// Returns false if the plan is not worth a whole run.
  bool Postpone(const SampledPlan& plan, const Outcome& outcome);
  /// Returns whether any was waiting.
  bool WorkOff(Backlog& backlog, const TimeLeft& time_left);
  void RunOnSibling(const Case& bound_case, const KernelRun& run, uint64_t& work);
  /// It leaves the counting of the run to its caller.
  Outcome TryAndKeep(size_t chip, const Case& bound_case, uint64_t budget, Effort::Kernel building);

  const KernelSubject& subject_;
  std::vector<std::unique_ptr<Observer>> observers_;
  SampledPlanReader reader_;
  std::map<std::string, Queue> queues_;
  std::set<uint64_t> keys_started_;
  Backlog typical_;
  Backlog odd_;
  Backlog large_;
  std::map<uint64_t, Case> smallest_cut_short_;  // By key.
  size_t next_sibling_ = 0;
  KernelTally tally_;
  std::map<std::string, std::vector<Suspect>> suspects_;  // By signature, the best first.
};

}  // namespace tilecheck
