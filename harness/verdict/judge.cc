#include "harness/verdict/judge.h"

#include <algorithm>

namespace tilecheck {
namespace {

using enum Circumstance;

bool IsArithmetic(const Finding& fault) {
  return fault.kind == FindingKind::kOverflow || fault.kind == FindingKind::kTruncation;
}

template <Circumstance Observed>
bool WasSeen(const Finding& fault, const CallReach& /*reach*/) {
  return fault.circumstances.Has(Observed);
}

template <Circumstance Observed>
bool IsArithmeticSeen(const Finding& fault, const CallReach& /*reach*/) {
  return IsArithmetic(fault) && fault.circumstances.Has(Observed);
}

bool IsHarmless(const Finding& fault, const CallReach& /*reach*/) { return fault.severity == Severity::kWarning; }

template <Reachability Wanted>
bool HasReach(const Finding& /*fault*/, const CallReach& reach) {
  return reach.reachability == Wanted;
}

constexpr VerdictRule kRules[] = {
    {"absent-route", Verdict::kWarning,
     "The fault is of the host, on a route that the case names and the operator does not have",
     WasSeen<kOnAbsentRoute>},
    {"uncalled-inference", Verdict::kWarning,
     "The fault is in InferShape or InferDataType, and the call's route does not call them",
     WasSeen<kInUncalledInference>},
    {"refused-afterwards", Verdict::kWarning, "A number overflows or is truncated in a call that is then refused",
     IsArithmeticSeen<kCallWasRefused>},
    {"library-arithmetic", Verdict::kWarning, "A number overflows or is truncated in a `--with` tree",
     IsArithmeticSeen<kInLibrary>},
    {"slow-when-instrumented", Verdict::kWarning, "A call that hangs with the sanitizers returns in time without them",
     WasSeen<kOnlyWhenInstrumented>},
    {"harmless", Verdict::kWarning, "The check that saw the fault lists it as harmless", IsHarmless},
    {"intended", Verdict::kWarning, "The contract says that the kernel writes or reads only a part of the tensor",
     HasReach<Reachability::kIntended>},
    {"stated-domain", Verdict::kBug, "A property fails on shapes that its own domain spells out",
     WasSeen<kInStatedDomain>},
    {"ruled-out", Verdict::kMissingCheck, "The call is ruled out", HasReach<Reachability::kRuledOut>},
    {"second-opinion", Verdict::kMissingCheck,
     "The fault is in InferShape or InferDataType, which ran only to check outputs that the case gives",
     WasSeen<kInSecondOpinion>},
    {"empty-outputs", Verdict::kMissingCheck, "Every output is empty, so runtimes do not tile the call",
     HasReach<Reachability::kNotTiled>},
    {"open-call", Verdict::kQuestion, "Nothing vouches for the call, and nothing rules it out",
     HasReach<Reachability::kOpen>},
    {"vouched-call", Verdict::kBug, "The call is vouched for", HasReach<Reachability::kVouched>},
    {"plain-call", Verdict::kBug, "The call was generated, and the fault stays when it is made plain",
     [](const Finding&, const CallReach&) { return true; }},
};

const VerdictRule& RuleFor(const Finding& fault, const CallReach& reach) {
  return *std::ranges::find_if(kRules, [&](const VerdictRule& rule) { return rule.applies(fault, reach); });
}

Effect EffectOf(Verdict verdict, Likelihood likelihood, GateLevel gate) {
  const bool is_below_gate = gate == GateLevel::kTypical && likelihood != Likelihood::kTypical;
  switch (verdict) {
    case Verdict::kBug: return is_below_gate ? Effect::kPasses : Effect::kFails;
    case Verdict::kQuestion: return is_below_gate ? Effect::kPasses : Effect::kAsks;
    case Verdict::kMissingCheck: return gate == GateLevel::kAll ? Effect::kFails : Effect::kPasses;
    case Verdict::kWarning: break;
  }
  return Effect::kPasses;
}

}  // namespace

std::span<const VerdictRule> VerdictRules() { return kRules; }

Finding Judge(Finding fault, CallReach reach, GateLevel gate) {
  const VerdictRule& rule = RuleFor(fault, reach);
  fault.judgement = {rule.verdict, EffectOf(rule.verdict, reach.likelihood, gate), std::string(rule.name)};
  fault.reach = std::move(reach);
  return fault;
}

bool MayDoHarm(const Finding& fault) { return RuleFor(fault, CallReach{}).verdict != Verdict::kWarning; }

}  // namespace tilecheck
