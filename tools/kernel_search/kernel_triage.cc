#include "tools/kernel_search/kernel_triage.h"

#include <algorithm>
#include <set>

#include "fuzzers/generation/shrink.h"
#include "fuzzers/triage/confirm.h"
#include "fuzzers/triage/likelier.h"

namespace tilecheck {
namespace {

constexpr size_t kLikelierAttempts = 150;
constexpr size_t kShrinkAttempts = 300;
// In the model's events: about a second for each step of a fault that gates, and much less for a warning, of which an
// operator may have dozens.
constexpr uint64_t kWorkForAnError = 100'000'000;
constexpr uint64_t kWorkForAWarning = 10'000'000;
constexpr uint64_t kLeastAttemptBudget = 600'000;

// Looks for one fault on one chip, until its work is used up.
class KernelProbe {
 public:
  KernelProbe(KernelLab& lab, const KernelSuspect& suspect, size_t chip)
      : lab_(lab),
        fault_(suspect.finding.Signature()),
        chip_(chip),
        budget_(std::max(kLeastAttemptBudget, 2 * suspect.events)),
        work_left_(suspect.finding.severity == Severity::kError ? kWorkForAnError : kWorkForAWarning) {}

  std::optional<Finding> operator()(const Case& bound_case) {
    if (work_left_ == 0) return std::nullopt;
    const Trial trial = lab_.Try(chip_, bound_case, budget_, KernelLab::Manner::kQuick);
    work_left_ -= std::min(work_left_, trial.events);
    return FindFault(trial.outcome, fault_);
  }

  std::optional<Finding> Confirm(const Case& bound_case) {
    return FindFault(lab_.Try(chip_, bound_case, budget_, KernelLab::Manner::kFinal).outcome, fault_);
  }

 private:
  KernelLab& lab_;
  std::string fault_;
  size_t chip_;
  uint64_t budget_;
  uint64_t work_left_;
};

std::optional<KernelSuspect> BestOf(KernelLab& lab, const std::vector<KernelSuspect>& suspects) {
  std::optional<KernelSuspect> best;
  for (const KernelSuspect& suspect : suspects) {
    for (const size_t chip : std::set<size_t>{0, suspect.chip}) {
      const std::optional<Finding> finding = KernelProbe(lab, suspect, chip)(suspect.test_case);
      if (finding && (!best || Outranks(*finding, best->finding)))
        best = {*finding, suspect.test_case, chip, suspect.events};
    }
    if (best && best->finding.Gates() && best->finding.likelihood == Likelihood::kTypical) break;
  }
  return best;
}

std::optional<Reproducer> ImproveSuspect(KernelLab& lab, const KernelSubject& subject, const Relations& relations,
                                         const KernelSuspect& suspect) {
  const OpSignature& signature = subject.builder->Source().signature;
  // A likelier case may also keep the relations that this one breaks, and so turn a warning into an error.
  FaultyCase best =
      FindLikelierCase({suspect.test_case, suspect.finding}, signature, subject.chips[suspect.chip],
                       {.relations = relations}, KernelProbe(lab, suspect, suspect.chip), kLikelierAttempts);
  KernelProbe probe(lab, {best.finding, best.test_case, suspect.chip, suspect.events}, suspect.chip);
  const auto still_fails = [&](const Case& smaller) {
    const std::optional<Finding> again = probe(smaller);
    if (!again || Outranks(best.finding, *again)) return false;
    best.finding = *again;
    return true;
  };
  for (const Case& candidate : {Shrink(best.test_case, signature, still_fails, kShrinkAttempts), suspect.test_case}) {
    if (const std::optional<Finding> fresh = probe.Confirm(candidate)) return Reproducer{*fresh, {candidate}};
  }
  return std::nullopt;
}

}  // namespace

KernelTriage TriageKernelSuspects(const KernelSubject& subject, const Relations& relations,
                                  const KernelSuspects& suspects) {
  KernelLab lab(subject, relations);
  KernelTriage triage;
  for (const auto& [fault, candidates] : suspects) {
    const std::optional<KernelSuspect> best = BestOf(lab, candidates);
    if (auto reproducer = best ? ImproveSuspect(lab, subject, relations, *best) : std::nullopt) {
      triage.confirmed.push_back({std::move(*reproducer), best->chip});
    } else {
      ++triage.unconfirmed;
    }
  }
  return triage;
}

}  // namespace tilecheck
