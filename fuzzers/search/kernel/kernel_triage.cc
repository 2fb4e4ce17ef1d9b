#include "fuzzers/search/kernel/kernel_triage.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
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

// A fault only warns while an input has a size that nothing vouches for. This gives each such input the shape of the
// data, or a single value if it is one tensor beside a list, as real calls most often do.
Case WithPlainInputs(Case bound_case, const Relations& relations) {
  const std::vector<std::string> unrelated = UnrelatedPorts(relations, bound_case);
  const Port* data = LeadingInput(bound_case);
  for (Port& port : bound_case.inputs) {
    if (data == nullptr || std::ranges::count(unrelated, port.name) == 0) continue;
    for (size_t i = 0; i < port.tensors.size(); ++i) {
      Tensor& tensor = port.tensors[i];
      if (tensor.origin_shape || tensor.value) continue;
      tensor.shape = port.tensors.size() == data->tensors.size() ? data->tensors[i].shape : Dims{1};
    }
  }
  return bound_case;
}

std::optional<KernelSuspect> BestOf(KernelLab& lab, const Relations& relations, std::vector<KernelSuspect> suspects) {
  if (suspects[0].finding.severity != Severity::kError) {
    for (KernelSuspect plain : std::vector(suspects)) {
      const Case before = plain.test_case;
      plain.test_case = WithPlainInputs(before, relations);
      if (plain.test_case != before) suspects.push_back(std::move(plain));
    }
  }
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

// Tiles of the wrong size overrun or misalign several buffers of one kernel class, each on a path of its own.
bool IsOneKindOfBufferFault(const Finding& one, const Finding& other) {
  const auto file = [](const Finding& finding) { return finding.location.substr(0, finding.location.rfind(':')); };
  const auto is_in_ub = [](const Finding& finding) { return finding.subject.find("UB") != std::string::npos; };
  return one.kind == other.kind && file(one) == file(other) && is_in_ub(one) && is_in_ub(other);
}

// One wrong number in a plan makes the kernel read too far, write too far and leave a gap, each at a line of its own.
// A shrunk case has little in it but what its own fault needs, so the other faults that it shows are taken to have the
// same cause. Buffers that do not fit can do so under every plan, so those join only faults that always come with them.
void NameSharedCauses(KernelLab& lab, KernelTriage& triage) {
  // A fault that needs an extreme or malformed input already has that as its cause.
  std::vector<KernelReproducer*> faults;
  for (KernelReproducer& fault : triage.confirmed) {
    const Finding& found = fault.reproducer.finding;
    if (found.severity == Severity::kError && found.cause.empty()) faults.push_back(&fault);
  }
  const size_t count = faults.size();
  const auto finding = [&](size_t i) -> Finding& { return faults[i]->reproducer.finding; };
  std::vector<Outcome> outcomes(count);
  for (size_t i = 0; i < count; ++i) {
    const auto& [reproducer, chip] = *faults[i];
    outcomes[i] = lab.Try(chip, reproducer.cases[0], kWorkForAnError, KernelLab::Manner::kQuick).outcome;
  }
  const auto shows = [&](size_t i, size_t other) {
    return FindFault(outcomes[i], finding(other).Signature()).has_value();
  };
  std::vector<size_t> first_of_cause(count);
  std::iota(first_of_cause.begin(), first_of_cause.end(), 0);
  for (size_t i = 0; i < count; ++i) {
    for (size_t other = 0; other < count; ++other) {
      const bool follows = shows(i, other) && (finding(other).kind != FindingKind::kKernelCapacity || shows(other, i));
      if (!follows && !IsOneKindOfBufferFault(finding(i), finding(other))) continue;
      const auto [kept, replaced] = std::minmax({first_of_cause[i], first_of_cause[other]});
      std::ranges::replace(first_of_cause, replaced, kept);
    }
  }
  for (size_t i = 0; i < count; ++i) {
    if (std::ranges::count(first_of_cause, first_of_cause[i]) == 1) continue;
    const Finding& first = finding(first_of_cause[i]);
    finding(i).cause = fmt::format("the plan behind {} at {}", ToString(first.kind),
                                   std::filesystem::path(first.location).filename().string());
  }
}

}  // namespace

KernelTriage TriageKernelSuspects(const KernelSubject& subject, const Relations& relations,
                                  const KernelSuspects& suspects) {
  KernelLab lab(subject, relations);
  KernelTriage triage;
  for (const auto& [fault, candidates] : suspects) {
    const std::optional<KernelSuspect> best = BestOf(lab, relations, candidates);
    if (auto reproducer = best ? ImproveSuspect(lab, subject, relations, *best) : std::nullopt) {
      triage.confirmed.push_back({std::move(*reproducer), best->chip});
    } else {
      ++triage.unconfirmed;
    }
  }
  NameSharedCauses(lab, triage);
  return triage;
}

}  // namespace tilecheck
