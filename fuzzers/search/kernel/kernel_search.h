// Runs the plans that the fuzzer samples (fuzzers/search/target/plan_sampler.h) through the kernel.
//
// Building a variant takes as long as thousands of runs, so plans wait in a queue for each variant, and the search
// takes turns: it builds one more variant, a new key before new dtypes, and then spends a slice of work on the queues
// of those that are built, plans with a new trait first. Work is counted in the model's events and not in seconds, so a
// search that is not cut off by time does the same each time. Most runs get a small budget. A new plan that needs more,
// as one of over 2^31 elements does, waits for one of the few long runs.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "fuzzers/search/kernel/kernel_lab.h"
#include "fuzzers/search/target/plan_sampler.h"
#include "tools/report/kernel_tally.h"

namespace tilecheck {

/// A finding of the kernel check that is yet to be confirmed and shrunk.
struct KernelSuspect {
  Finding finding;
  Case test_case;
  size_t chip = 0;
  uint64_t events = 0;
};

/// The best few for each Finding::Signature(), the best first.
using KernelSuspects = std::map<std::string, std::vector<KernelSuspect>>;

struct KernelHarvest {
  KernelTally tally;
  KernelSuspects suspects;
};

/// Use it on the thread that made it.
class KernelSearch {
 public:
  /// Borrows the subject and the relations.
  KernelSearch(const KernelSubject& subject, const Relations& relations, const std::string& plan_file);

  /// Takes in the plans that have been sampled since the last call, and builds the variant that is needed most.
  /// Returns false if there is none to build.
  bool BuildNextVariant();

  /// Runs waiting plans of the variants that are built, until it has done one slice of work or `stop` says so. Returns
  /// false if none was waiting.
  bool RunSlice(const std::function<bool()>& stop);

  size_t VariantsBuilt() const;
  /// Whether a key that the fuzzer has reached has no variant built.
  bool HasUnbuiltKey() const;

  KernelHarvest Finish();

 private:
  struct Queue {
    uint64_t key = 0;
    size_t order = 0;  // Of first appearance.
    bool built = false;
    bool skipped = false;
    std::deque<SampledPlan> plans{};  // Those with a new trait are in front.
  };

  void TakeInPlans();
  /// Returns the work that it took.
  uint64_t RunPlan(const SampledPlan& plan, Queue& queue);
  Trial TryAndKeep(size_t chip, const Case& bound_case, uint64_t budget, KernelLab::Manner manner);

  const KernelSubject& subject_;
  KernelLab lab_;
  SampledPlanReader reader_;
  std::map<uint64_t, Queue> queues_;
  std::set<uint64_t> keys_built_;
  std::deque<Case> long_runs_;
  size_t next_sibling_ = 0;
  KernelHarvest harvest_;
};

}  // namespace tilecheck
