#include "fuzzers/search/kernel/kernel_search.h"

#include <algorithm>
#include <utility>

#include "fuzzers/generation/shrink.h"
#include "harness/contract/relations/likelihood.h"
#include "harness/isolation/interrupt.h"
#include "harness/model/kernel_kinds.h"
#include "harness/verdict/judge.h"

namespace tilecheck {
namespace {

// All are in events, of which the model makes some twenty million in a second.
constexpr uint64_t kShortRunBudget = 100'000;
constexpr uint64_t kLongRunBudget = 40'000'000;
constexpr uint64_t kWorkOfAnyRun = 10'000;
// What one slice spends on short runs, and on each backlog.
constexpr uint64_t kWorkOnShortRuns = 10'000'000;
constexpr int64_t kWorkOnTypicalPlans = 30'000'000;
constexpr int64_t kWorkOnOddPlans = 5'000'000;
constexpr int64_t kWorkOnLargePlans = 7'000'000;

constexpr size_t kLongestQueue = 2000;
constexpr size_t kSuspectsPerFault = 6;
// Once this many variants have failed to build and none has run, the rest would fail too.
constexpr uint64_t kFailuresBeforeGivingUp = 3;

// A long run may end this long after the search's time.
constexpr std::chrono::milliseconds kLongestOverrun{500};

bool IsOver(const TimeLeft& time_left) { return Interrupted() || time_left().count() <= 0; }

auto PromiseOf(const Suspect& suspect) {
  return std::tuple(Importance(suspect.finding), suspect.test_case.generated, suspect.chip,
                    Complexity(suspect.test_case));
}

// A kernel moves each byte of its tensors about once, so the bytes that a run has moved show how far it came.
uint64_t EventsOfAWholeRun(const Case& bound_case, const Outcome& outcome) {
  double bytes = 0;
  for (const std::vector<Port>* ports : {&bound_case.inputs, &outcome.outputs}) {
    for (const Port& port : *ports) {
      for (const Tensor& tensor : port.tensors) bytes += static_cast<double>(ByteSize(tensor).value_or(0));
    }
  }
  double moved = 0;
  for (const CoreWork& core : outcome.kernel->cores) moved += static_cast<double>(core.bytes_read + core.bytes_written);
  // It may hang, which takes far less than a long run to see.
  if (moved == 0) return kLongRunBudget / 10;
  const double events = static_cast<double>(outcome.kernel->events) * std::max(bytes / moved, 1.0);
  return static_cast<uint64_t>(std::min(events, static_cast<double>(kFullKernelBudget)));
}

// The fuzzer itself looks into calls that are slow.
Effort TilingAlone() {
  Effort effort = QuickLook();
  effort.hurried = true;
  return effort;
}

}  // namespace

KernelSearch::KernelSearch(const KernelSubject& subject, const std::string& plan_file)
    : subject_(subject),
      observers_(subject.chips),
      reader_(plan_file),
      typical_{kWorkOnTypicalPlans},
      odd_{kWorkOnOddPlans},
      large_{kWorkOnLargePlans} {
  for (const Case& bound_case : subject.left_over) {
    const Outcome outcome = ObserverOn(0).Observe(bound_case, TilingAlone());
    if (!outcome.Accepted()) continue;
    Enqueue({bound_case, outcome.plan.tiling_key, KernelPairOf(bound_case, outcome), true}).is_left_over = true;
  }
}

Observer& KernelSearch::ObserverOn(size_t chip) {
  if (!observers_[chip]) observers_[chip] = subject_.start_observer(chip);
  return *observers_[chip];
}

KernelSearch::Queue& KernelSearch::Enqueue(SampledPlan plan) {
  Queue& queue = queues_.try_emplace(plan.pair, Queue{plan.key, queues_.size()}).first->second;
  if (queue.cannot_run) return queue;
  // A call that the user gave must not be pushed out of the queue, nor wait until the search is over.
  const auto after_given =
      std::ranges::find_if(queue.plans, [](const SampledPlan& it) { return it.test_case.generated; });
  queue.plans.insert(plan.is_new ? after_given : queue.plans.end(), std::move(plan));
  if (queue.plans.size() > kLongestQueue && queue.plans.back().test_case.generated) queue.plans.pop_back();
  return queue;
}

void KernelSearch::TakeInPlans() {
  for (SampledPlan& plan : reader_.ReadMore()) Enqueue(std::move(plan));
}

bool KernelSearch::StartNextPair() {
  TakeInPlans();
  if (tally_.failed >= kFailuresBeforeGivingUp && tally_.ran + tally_.inexact == 0) return false;
  const auto need = [&](const Queue& it) {
    return std::tuple(!it.is_left_over, keys_started_.contains(it.key), it.order);
  };
  Queue* next = nullptr;
  for (auto& [pair, queue] : queues_) {
    if (!queue.started && (next == nullptr || need(queue) < need(*next))) next = &queue;
  }
  if (next == nullptr) return false;
  next->started = true;
  keys_started_.insert(next->key);
  RunNextPlan(*next);
  return true;
}

bool KernelSearch::RunSlice(const TimeLeft& time_left) {
  TakeInPlans();
  uint64_t work = 0;
  for (bool any_waiting = true; any_waiting && work < kWorkOnShortRuns && !IsOver(time_left);) {
    any_waiting = false;
    for (auto& [pair, queue] : queues_) {
      if (!queue.started || queue.plans.empty()) continue;
      work += RunNextPlan(queue);
      any_waiting = true;
    }
  }
  bool ran_any = work != 0;
  for (Backlog* backlog : {&typical_, &odd_, &large_}) ran_any |= WorkOff(*backlog, time_left);
  return ran_any;
}

bool KernelSearch::WorkOff(Backlog& backlog, const TimeLeft& time_left) {
  const bool any_waiting = !backlog.plans.empty();
  backlog.work_left = std::min<int64_t>(backlog.work_left, 0) + backlog.work_of_a_slice;
  while (!backlog.plans.empty() && backlog.work_left > 0 && !IsOver(time_left)) {
    const uint64_t budget = KernelBudgetWithin(time_left() + kLongestOverrun, kLongRunBudget);
    const auto [is_old, events_needed] = backlog.plans.begin()->first;
    if (events_needed > budget) return false;
    const Case bound_case = std::move(backlog.plans.extract(backlog.plans.begin()).mapped().first);
    const Outcome outcome = TryAndKeep(0, bound_case, budget, Effort::Kernel::kIfBuilt);
    tally_.Count(outcome);
    uint64_t work = kWorkOfAnyRun + (outcome.kernel ? outcome.kernel->events : 0);
    if (outcome.kernel) RunOnSibling(bound_case, *outcome.kernel, work);
    backlog.work_left -= static_cast<int64_t>(work);
  }
  return any_waiting;
}

bool KernelSearch::Postpone(const SampledPlan& plan, const Outcome& outcome) {
  const uint64_t needed = EventsOfAWholeRun(plan.test_case, outcome);
  const bool is_typical = outcome.likelihood == Likelihood::kTypical;
  if (needed > kLongRunBudget || (!is_typical && !plan.is_new)) return false;
  Backlog& backlog = is_typical ? typical_ : outcome.input_class == InputClass::kLarge ? large_ : odd_;
  backlog.plans.emplace(std::pair(!plan.is_new, needed), std::pair(plan.test_case, outcome));
  if (backlog.plans.size() > kLongestQueue)
    tally_.Count(backlog.plans.extract(std::prev(backlog.plans.end())).mapped().second);
  return true;
}

// A second chip is tried only where that is cheap.
void KernelSearch::RunOnSibling(const Case& bound_case, const KernelRun& run, uint64_t& work) {
  if (subject_.chips == 1 || !run.Started() || run.out_of_budget || run.events > 5 * kShortRunBudget) return;
  const size_t sibling = 1 + next_sibling_++ % (subject_.chips - 1);
  const Outcome there = TryAndKeep(sibling, bound_case, kShortRunBudget + 2 * run.events, Effort::Kernel::kIfBuilt);
  tally_.Count(there);
  work += kWorkOfAnyRun + (there.kernel ? there.kernel->events : 0);
}

uint64_t KernelSearch::RunNextPlan(Queue& queue) {
  const SampledPlan plan = std::move(queue.plans.front());
  queue.plans.pop_front();
  const Case& bound_case = plan.test_case;
  const Outcome outcome = TryAndKeep(0, bound_case, bound_case.generated ? kShortRunBudget : kFullKernelBudget,
                                     Effort::Kernel::kBuiltIfNew);
  const KernelRun& run = outcome.kernel.value();
  uint64_t work = kWorkOfAnyRun + run.events;
  if (run.whole_variant_unusable) {
    queue.cannot_run = true;
    queue.plans.clear();
  } else if (run.out_of_budget) {
    Case& smallest = smallest_cut_short_.try_emplace(queue.key, bound_case).first->second;
    if (Complexity(bound_case) < Complexity(smallest)) smallest = bound_case;
    if (bound_case.generated && Postpone(plan, outcome)) return work;
  }
  tally_.Count(outcome);
  RunOnSibling(bound_case, run, work);
  return work;
}

Outcome KernelSearch::TryAndKeep(size_t chip, const Case& bound_case, uint64_t budget, Effort::Kernel building) {
  Effort effort = TilingAlone();
  effort.kernel = building;
  effort.kernel_budget = budget;
  Outcome outcome = ObserverOn(chip).Observe(bound_case, effort);
  Rate(subject_.relations, bound_case, outcome);
  for (const Finding& finding : outcome.findings) {
    if (!IsKernelKind(finding.kind)) continue;
    std::vector<Suspect>& kept = suspects_[finding.Signature()];
    Suspect suspect{.finding = finding, .test_case = bound_case, .chip = chip, .kernel_events = outcome.kernel->events};
    const auto place = std::ranges::upper_bound(kept, PromiseOf(suspect), {}, PromiseOf);
    kept.insert(place, std::move(suspect));
    if (kept.size() > kSuspectsPerFault) kept.pop_back();
  }
  return outcome;
}

void KernelSearch::SettleInexactKeys(std::chrono::duration<double> time) {
  const auto start = std::chrono::steady_clock::now();
  for (Backlog* backlog : {&typical_, &odd_, &large_}) {
    for (const auto& [rank, plan] : std::exchange(backlog->plans, {})) tally_.Count(plan.second);
  }
  for (const auto& [key, smallest] : smallest_cut_short_) {
    const uint64_t budget = KernelBudgetWithin(time - (std::chrono::steady_clock::now() - start), kFullKernelBudget);
    if (tally_.inexact_keys.contains(key) && budget > kShortRunBudget && !Interrupted())
      tally_.Count(TryAndKeep(0, smallest, budget, Effort::Kernel::kIfBuilt));
  }
}

KernelHarvest KernelSearch::Finish() {
  TakeInPlans();
  KernelHarvest harvest{.tally = std::move(tally_)};
  for (const auto& [pair, queue] : queues_) {
    if (queue.started) continue;
    harvest.tally.pairs_left.insert(pair);
    harvest.left_over.push_back(queue.plans.front().test_case);
  }
  for (auto& [signature, suspects] : suspects_) std::ranges::move(suspects, std::back_inserter(harvest.suspects));
  return harvest;
}

}  // namespace tilecheck
