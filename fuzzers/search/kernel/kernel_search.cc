#include "fuzzers/search/kernel/kernel_search.h"

#include <algorithm>

#include "fuzzers/generation/shrink.h"
#include "fuzzers/search/target/harvest.h"

namespace tilecheck {
namespace {

// All are in events, of which the model makes about a hundred million in a second.
constexpr uint64_t kShortRunBudget = 600'000;
constexpr uint64_t kLongRunBudget = 40'000'000;
constexpr uint64_t kWorkOfAnyRun = 50'000;
constexpr uint64_t kWorkOfASlice = 60'000'000;

constexpr size_t kLongestQueue = 2000;
constexpr size_t kSuspectsPerFault = 6;
// Once this many variants have failed to build and none has built, the rest would fail too.
constexpr ptrdiff_t kFailuresBeforeGivingUp = 3;

bool IsBetterSuspect(const KernelSuspect& one, const KernelSuspect& other) {
  if (Outranks(one.finding, other.finding)) return true;
  if (Outranks(other.finding, one.finding)) return false;
  return std::pair(one.chip, Complexity(one.test_case)) < std::pair(other.chip, Complexity(other.test_case));
}

}  // namespace

KernelSearch::KernelSearch(const KernelSubject& subject, const Relations& relations, const std::string& plan_file)
    : subject_(subject), lab_(subject, relations), reader_(plan_file) {}

void KernelSearch::TakeInPlans() {
  for (SampledPlan& plan : reader_.ReadMore()) {
    Queue& queue = queues_.try_emplace(plan.variant, Queue{plan.key, queues_.size()}).first->second;
    if (queue.skipped) {
      ++harvest_.tally.skipped;
      continue;
    }
    plan.is_new ? queue.plans.push_front(std::move(plan)) : queue.plans.push_back(std::move(plan));
    if (queue.plans.size() > kLongestQueue) queue.plans.pop_back();
  }
}

size_t KernelSearch::VariantsBuilt() const {
  return static_cast<size_t>(std::ranges::count_if(queues_, [](const auto& entry) { return entry.second.built; }));
}

bool KernelSearch::HasUnbuiltKey() const {
  return std::ranges::any_of(queues_, [&](const auto& entry) { return !keys_built_.contains(entry.second.key); });
}

bool KernelSearch::BuildNextVariant() {
  TakeInPlans();
  const auto failed = std::ranges::count_if(queues_, [](const auto& entry) { return entry.second.skipped; });
  const bool hopeless = failed >= kFailuresBeforeGivingUp && static_cast<size_t>(failed) == VariantsBuilt();
  Queue* next = nullptr;
  const auto need = [&](const Queue& queue) { return std::pair(keys_built_.contains(queue.key), queue.order); };
  for (auto& [variant, queue] : queues_) {
    if (queue.built || (hopeless && keys_built_.contains(queue.key))) continue;
    if (next == nullptr || need(queue) < need(*next)) next = &queue;
  }
  if (next == nullptr) return false;
  next->built = true;
  keys_built_.insert(next->key);
  const SampledPlan first = std::move(next->plans.front());
  next->plans.pop_front();
  RunPlan(first, *next);
  return true;
}

bool KernelSearch::RunSlice(const std::function<bool()>& stop) {
  TakeInPlans();
  uint64_t work = 0;
  for (bool any_waiting = true; any_waiting && work < kWorkOfASlice && !stop();) {
    any_waiting = false;
    for (auto& [variant, queue] : queues_) {
      if (!queue.built || queue.plans.empty()) continue;
      const SampledPlan plan = std::move(queue.plans.front());
      queue.plans.pop_front();
      work += RunPlan(plan, queue);
      any_waiting = true;
    }
  }
  if (long_runs_.empty() || stop()) return work != 0;
  TryAndKeep(0, long_runs_.front(), kLongRunBudget, KernelLab::Manner::kQuick);
  long_runs_.pop_front();
  return true;
}

uint64_t KernelSearch::RunPlan(const SampledPlan& plan, Queue& queue) {
  const Trial trial = TryAndKeep(0, plan.test_case, kShortRunBudget, KernelLab::Manner::kMayBuild);
  uint64_t work = kWorkOfAnyRun + trial.events;
  const std::optional<KernelRun>& run = trial.outcome.kernel;
  if (!run) return work;
  const BuiltKernel* kernel =
      subject_.builder->Find(VariantOf(subject_.builder->Source().signature, plan.test_case, trial.outcome));
  if (kernel != nullptr && kernel->library.empty()) {
    queue.skipped = true;
    harvest_.tally.skipped += queue.plans.size();
    queue.plans.clear();
  } else if (trial.out_of_budget) {
    if (!plan.is_new || trial.outcome.likelihood == Likelihood::kMalformed || long_runs_.size() == kLongestQueue)
      return work;
    // A plan for more than 2^31 elements is the likelier to be wrong.
    trial.outcome.input_class == InputClass::kLarge ? long_runs_.push_front(plan.test_case)
                                                    : long_runs_.push_back(plan.test_case);
  } else if (subject_.chips.size() > 1 && run->status != KernelStatus::kSkipped) {
    const size_t sibling = 1 + next_sibling_++ % (subject_.chips.size() - 1);
    work += kWorkOfAnyRun + TryAndKeep(sibling, plan.test_case, kShortRunBudget, KernelLab::Manner::kQuick).events;
  }
  return work;
}

Trial KernelSearch::TryAndKeep(size_t chip, const Case& bound_case, uint64_t budget, KernelLab::Manner manner) {
  Trial trial = lab_.Try(chip, bound_case, budget, manner);
  if (trial.outcome.kernel) harvest_.tally.Count(*trial.outcome.kernel);
  for (const Finding& finding : trial.outcome.findings) {
    std::vector<KernelSuspect>& kept = harvest_.suspects[finding.Signature()];
    KernelSuspect suspect{finding, bound_case, chip, trial.events};
    const auto place = std::ranges::upper_bound(kept, suspect, IsBetterSuspect);
    kept.insert(place, std::move(suspect));
    if (kept.size() > kSuspectsPerFault) kept.pop_back();
  }
  return trial;
}

KernelHarvest KernelSearch::Finish() {
  TakeInPlans();
  harvest_.tally.variants_not_built = queues_.size() - VariantsBuilt();
  return std::move(harvest_);
}

}  // namespace tilecheck
