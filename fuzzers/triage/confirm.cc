#include "fuzzers/triage/confirm.h"

#include <algorithm>
#include <set>

#include "fuzzers/generation/shrink.h"
#include "fuzzers/triage/fault_trial.h"
#include "fuzzers/triage/likelier.h"
#include "harness/contract/relations/likelihood.h"
#include "harness/isolation/interrupt.h"
#include "harness/model/kernel_kinds.h"
#include "harness/verdict/judge.h"

namespace tilecheck {
namespace {

// Each run that shows a fault such as a bad write costs a process.
constexpr size_t kMaxLikelierRuns = 250;
constexpr size_t kMaxShrinkRuns = 300;
constexpr size_t kMostSuspectsJudged = 6;
// Only an operator that loops over the elements of large tensors needs this long for them.
constexpr std::chrono::seconds kMaxTimePerStep{4};
// In the device model's events: about a second for each step, and much less to shrink a warning or a missing
// check, of which an operator may have dozens.
constexpr uint64_t kKernelWorkPerStep = 30'000'000;
constexpr uint64_t kKernelWorkPerLesserStep = 3'000'000;
constexpr uint64_t kLeastKernelBudget = 600'000;

uint64_t KernelBudgetFor(const Suspect& suspect) { return std::max(kLeastKernelBudget, 2 * suspect.kernel_events); }

// A step leaves most of the run's time to the judging of its result, and to the other faults.
std::chrono::milliseconds TimeForAStep(const TriageSubject& subject) {
  const std::chrono::duration<double> time =
      std::min<std::chrono::duration<double>>(kMaxTimePerStep, subject.time_left() / 4);
  return std::chrono::ceil<std::chrono::milliseconds>(time);
}

// Looks for one fault with little effort, until a call hangs or the step's time or work is used up. It only guesses at
// the verdict.
class FaultProbe {
 public:
  FaultProbe(const TriageSubject& subject, const Suspect& suspect, uint64_t kernel_work = kKernelWorkPerStep)
      : judge_(subject.judge_on(suspect.chip)),
        fault_(suspect.finding),
        effort_(EffortToShow(fault_)),
        deadline_(std::chrono::steady_clock::now() + TimeForAStep(subject)),
        kernel_work_left_(kernel_work) {
    effort_.kernel_budget = KernelBudgetFor(suspect);
  }

  std::optional<Finding> operator()(const Case& bound_case) {
    if (hung_ || kernel_work_left_ == 0 || Interrupted() || std::chrono::steady_clock::now() > deadline_)
      return std::nullopt;
    Outcome outcome = judge_.ItsObserver().Observe(bound_case, effort_);
    hung_ = outcome.status == Status::kTimeout;
    if (outcome.kernel) kernel_work_left_ -= std::min(kernel_work_left_, outcome.kernel->events);
    Rate(judge_.Known().relations, bound_case, outcome);
    return FindFault(outcome, fault_);
  }

 private:
  const CaseJudge& judge_;
  Finding fault_;
  Effort effort_;
  std::chrono::steady_clock::time_point deadline_;
  uint64_t kernel_work_left_;
  bool hung_ = false;
};

// The kernel adds nothing to what is known of a fault on the host, nor do the other builds to most.
Outcome ObserveAfresh(const TriageSubject& subject, const Suspect& suspect) {
  const FindingKind kind = suspect.finding.kind;
  return subject.judge_on(suspect.chip)
      .ItsObserver()
      .Observe(suspect.test_case,
               {.other_builds = kind == FindingKind::kHang || kind == FindingKind::kUninitialised,
                .expects_hang = kind == FindingKind::kHang,
                .kernel = IsKernelKind(kind) ? Effort::Kernel::kBuiltIfNew : Effort::Kernel::kLeftOut,
                // A fault that showed in a run which was cut short needs no whole run to show again.
                .kernel_budget = suspect.kernel_events != 0 ? std::min(KernelBudgetFor(suspect), kFullKernelBudget)
                                                            : kFullKernelBudget});
}

// The suspect with its true verdict and its plainest case, if a fresh process shows its fault.
std::optional<Suspect> JudgeSuspect(const TriageSubject& subject, Suspect suspect) {
  const CaseJudge& judge = subject.judge_on(suspect.chip);
  Outcome outcome = ObserveAfresh(subject, suspect);
  // The fuzzer's time limit is short. Given longer, what it took for a hang may exhaust memory or crash.
  if (suspect.finding.kind == FindingKind::kHang && outcome.status == Status::kCrashed && !outcome.findings.empty())
    suspect.finding = outcome.findings.back();
  const std::optional<Finding> fault = FindFault(outcome, suspect.finding);
  if (!fault) return std::nullopt;
  FaultyCase judged = judge.JudgeOne(suspect.test_case, outcome, *fault);
  // A finding is reported as its saved case shows it, so that replaying that case gives the same.
  if (judged.test_case != suspect.test_case && fault->kind != FindingKind::kHang) {
    Suspect plain = suspect;
    plain.test_case = judged.test_case;
    outcome = ObserveAfresh(subject, plain);
    const std::optional<Finding> again = FindFault(outcome, *fault);
    judged = again ? FaultyCase{plain.test_case, judge.JudgeOne(plain.test_case, outcome, *again).finding}
                   : FaultyCase{suspect.test_case, judged.finding};
  }
  suspect.test_case = std::move(judged.test_case);
  suspect.finding = std::move(judged.finding);
  return suspect;
}

bool CannotBeBettered(const Finding& finding) {
  return finding.judgement.verdict == Verdict::kBug && finding.reach.likelihood == Likelihood::kTypical;
}

// The search for a likelier case and the shrinker go by guessed verdicts, which are cheap. What they come to is then
// judged in full, and kept only if it matters at least as much.
Suspect Improve(const TriageSubject& subject, const Suspect& confirmed) {
  const CaseJudge& judge = subject.judge_on(confirmed.chip);
  const Observer& observer = judge.ItsObserver();
  const std::optional<Finding> guessed = FaultProbe(subject, confirmed)(confirmed.test_case);
  if (!guessed) return confirmed;
  FaultyCase likeliest{confirmed.test_case, *guessed};
  // A warning fails no gate however likely it is.
  if (MayDoHarm(confirmed.finding) && !CannotBeBettered(confirmed.finding)) {
    likeliest = FindLikelierCase(
        likeliest, observer.Signature(), observer.Profile(),
        {.relations = judge.Known().relations, .model = subject.model, .contract = judge.ItsContract().Source()},
        FaultProbe(subject, confirmed), kMaxLikelierRuns);
  }
  if (confirmed.shrunk && likeliest.test_case == confirmed.test_case) return confirmed;
  const Verdict verdict = likeliest.finding.judgement.verdict;
  const bool matters = verdict == Verdict::kBug || verdict == Verdict::kQuestion;
  FaultProbe probe(subject, confirmed, matters ? kKernelWorkPerStep : kKernelWorkPerLesserStep);
  const auto still_fails = [&](const Case& smaller) {
    const std::optional<Finding> again = probe(smaller);
    if (!again || Outranks(likeliest.finding, *again)) return false;
    likeliest.finding = *again;
    return true;
  };
  const Case smallest =
      Shrink(likeliest.test_case, observer.Signature(), still_fails, kMaxShrinkRuns, StayInside(judge.ItsContract()));
  Suspect best = confirmed;
  for (const Case& candidate : {likeliest.test_case, smallest}) {
    if (candidate == best.test_case) continue;
    Suspect changed = confirmed;
    changed.test_case = candidate;
    const std::optional<Suspect> judged = JudgeSuspect(subject, changed);
    if (judged && !Outranks(best.finding, judged->finding)) best = *judged;
  }
  return best;
}

}  // namespace

void Confirmation::JudgeNextSuspect() {
  Suspect suspect = suspects_[next_];
  for (const uint64_t chip : std::set<uint64_t>{0, suspect.chip}) {
    suspect.chip = chip;
    std::optional<Suspect> judged = JudgeSuspect(*subject_, suspect);
    judged_ += judged ? 1 : 0;
    if (judged && (!best_ || Outranks(judged->finding, best_->finding))) best_ = std::move(judged);
  }
  ++next_;
}

void Confirmation::Confirm() {
  while (!best_ && next_ < suspects_.size()) JudgeNextSuspect();
}

void Confirmation::Polish() {
  // Every further run that hangs takes the whole time limit.
  if (!best_ || MostPromising().finding.kind == FindingKind::kHang) return;
  while (next_ < suspects_.size() && judged_ < kMostSuspectsJudged && !CannotBeBettered(best_->finding))
    JudgeNextSuspect();
  best_ = Improve(*subject_, *best_);
}

std::optional<ConfirmedFault> Confirmation::Result() const {
  if (!best_) return std::nullopt;
  return ConfirmedFault{{best_->finding, {best_->test_case}}, best_->chip};
}

}  // namespace tilecheck
