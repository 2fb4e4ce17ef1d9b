#include "fuzzers/triage/confirm.h"

#include <algorithm>
#include <chrono>

#include "fuzzers/generation/shrink.h"
#include "fuzzers/triage/likelier.h"
#include "harness/contract/relations/likelihood.h"

namespace tilecheck {
namespace {

// Each run that shows a fault such as a bad write costs a process.
constexpr size_t kMaxLikelierRuns = 250;
constexpr size_t kMaxShrinkRuns = 200;
// Only an operator that loops over the elements of large tensors needs this long for them.
constexpr std::chrono::seconds kMaxTimePerStep{4};

// Looks for one fault in a warm process, until a call hangs or the time is up.
class FaultProbe {
 public:
  FaultProbe(const Confirmer& confirmer, std::string fault, Depth depth)
      : confirmer_(confirmer), fault_(std::move(fault)), depth_(depth) {}

  std::optional<Finding> operator()(const Case& bound_case) {
    if (hung_ || std::chrono::steady_clock::now() > deadline_) return std::nullopt;
    Outcome outcome = confirmer_.worker.RunWarm(bound_case, depth_);
    hung_ = outcome.status == Status::kTimeout;
    Rate(confirmer_.hints.relations, bound_case, outcome);
    return FindFault(outcome, fault_);
  }

 private:
  const Confirmer& confirmer_;
  std::string fault_;
  Depth depth_;
  bool hung_ = false;
  std::chrono::steady_clock::time_point deadline_ = std::chrono::steady_clock::now() + kMaxTimePerStep;
};

Outcome RunFresh(const Confirmer& confirmer, const Case& bound_case) {
  Outcome outcome = confirmer.worker.Run(bound_case);
  Rate(confirmer.hints.relations, bound_case, outcome);
  return outcome;
}

FaultyCase Improve(const Confirmer& confirmer, const FaultyCase& confirmed, bool shrunk) {
  const std::string fault = FaultOf(confirmed.finding);
  const Depth depth =
      FaultProbe(confirmer, fault, Depth::kQuick)(confirmed.test_case) ? Depth::kQuick : Depth::kThorough;
  FaultyCase best = confirmed;
  // A warning fails no gate however likely it is, and an operator may have dozens.
  if (best.finding.severity == Severity::kError) {
    best = FindLikelierCase(best, confirmer.signature, confirmer.profile, confirmer.hints,
                            FaultProbe(confirmer, fault, depth), kMaxLikelierRuns);
  }
  if (shrunk && best.test_case == confirmed.test_case) return best;
  FaultProbe probe(confirmer, fault, depth);
  const auto still_fails = [&](const Case& smaller) {
    const std::optional<Finding> again = probe(smaller);
    if (!again || Outranks(best.finding, *again)) return false;
    best.finding = *again;
    return true;
  };
  const Case smallest = Shrink(best.test_case, confirmer.signature, still_fails, kMaxShrinkRuns);
  const std::optional<Finding> fresh = FindFault(RunFresh(confirmer, smallest), fault);
  return fresh && !Outranks(confirmed.finding, *fresh) ? FaultyCase{smallest, *fresh} : confirmed;
}

}  // namespace

std::string FaultOf(const Finding& finding) {
  return finding.kind == FindingKind::kHang ? ToString(finding.kind) : finding.Signature();
}

std::optional<Finding> FindFault(const Outcome& outcome, const std::string& fault) {
  const auto found = std::ranges::find(outcome.findings, fault, FaultOf);
  return found == outcome.findings.end() ? std::nullopt : std::optional(*found);
}

std::optional<Reproducer> Confirmer::Confirm(const std::vector<Suspect>& suspects) const {
  std::optional<FaultyCase> best;
  bool shrunk = false;
  for (const Suspect& suspect : suspects) {
    const Outcome alone = RunFresh(*this, suspect.test_case);
    const std::optional<Finding> finding = FindFault(alone, FaultOf(suspect.finding));
    if (suspect.finding.kind == FindingKind::kHang) {
      // The fuzzer's time limit is short. Given longer, what it took for a hang may exhaust memory or crash.
      if (alone.status == Status::kCrashed && !alone.findings.empty())
        return Reproducer{alone.findings.back(), {suspect.test_case}};
      // Every further run that hangs takes the whole time limit.
      if (finding) return Reproducer{*finding, {suspect.test_case}};
    }
    // The search knew fewer relations, so its order of the suspects may be wrong.
    if (!finding || (best && !Outranks(*finding, best->finding))) continue;
    best = {suspect.test_case, *finding};
    shrunk = suspect.shrunk;
    if (finding->likelihood == Likelihood::kTypical) break;
  }
  if (!best) return std::nullopt;
  FaultyCase improved = Improve(*this, *best, shrunk);
  return Reproducer{std::move(improved.finding), {std::move(improved.test_case)}};
}

}  // namespace tilecheck
