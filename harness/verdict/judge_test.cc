#include "harness/verdict/judge.h"

#include <gmock/gmock.h>

#include <set>

#include "harness/files/text_file.h"
#include "harness/testing/test_files.h"

namespace tilecheck {
namespace {

using enum Reachability;

struct RuleExample {
  const char* rule;
  Verdict verdict;
  Finding fault;
  Reachability reachability;
};

Finding FaultWith(Circumstance circumstance, FindingKind kind = FindingKind::kOverflow) {
  return {.kind = kind, .circumstances = {circumstance}};
}

const RuleExample kExamples[] = {
    {"absent-route", Verdict::kWarning, FaultWith(Circumstance::kOnAbsentRoute, FindingKind::kMemory), kVouched},
    {"uncalled-inference", Verdict::kWarning, FaultWith(Circumstance::kInUncalledInference), kVouched},
    {"refused-afterwards", Verdict::kWarning, FaultWith(Circumstance::kCallWasRefused), kVouched},
    {"library-arithmetic", Verdict::kWarning, FaultWith(Circumstance::kInLibrary, FindingKind::kTruncation), kPlain},
    {"slow-when-instrumented", Verdict::kWarning, FaultWith(Circumstance::kOnlyWhenInstrumented), kVouched},
    {"harmless", Verdict::kWarning, {.severity = Severity::kWarning}, kVouched},
    {"stated-domain", Verdict::kBug, FaultWith(Circumstance::kInStatedDomain, FindingKind::kProperty), kRuledOut},
    {"ruled-out", Verdict::kMissingCheck, {}, kRuledOut},
    {"second-opinion", Verdict::kMissingCheck, FaultWith(Circumstance::kInSecondOpinion), kVouched},
    {"empty-outputs", Verdict::kMissingCheck, {}, kNotTiled},
    {"intended", Verdict::kWarning, {}, kIntended},
    {"open-call", Verdict::kQuestion, {}, kOpen},
    {"vouched-call", Verdict::kBug, {}, kVouched},
    {"plain-call", Verdict::kBug, {}, kPlain},
    // Only a wrong number is harmless before a refusal or in a library. A bad access is not.
    {"vouched-call", Verdict::kBug, FaultWith(Circumstance::kCallWasRefused, FindingKind::kMemory), kVouched},
    {"plain-call", Verdict::kBug, FaultWith(Circumstance::kInLibrary, FindingKind::kDivisionByZero), kPlain},
};

TEST(Judge, EachRuleGivesItsVerdict) {
  std::set<std::string> tested;
  for (const RuleExample& example : kExamples) {
    const Judgement judgement = Judge(example.fault, {example.reachability}, kDefaultGate).judgement;
    EXPECT_EQ(judgement.rule, example.rule);
    EXPECT_EQ(judgement.verdict, example.verdict) << example.rule;
    const bool is_harmless_on_any_call = example.verdict == Verdict::kWarning && example.reachability != kIntended;
    EXPECT_EQ(MayDoHarm(example.fault), !is_harmless_on_any_call) << example.rule;
    tested.insert(example.rule);
  }
  EXPECT_EQ(tested.size(), VerdictRules().size()) << "a rule has no example";
}

TEST(Judge, TheGateDecidesTheEffectAndNeverTheVerdict) {
  using enum Effect;
  const auto effects = [](const Finding& fault, const CallReach& reach) {
    std::vector<Effect> by_gate;
    for (const GateLevel gate : {GateLevel::kTypical, GateLevel::kEdge, GateLevel::kAll}) {
      by_gate.push_back(Judge(fault, reach, gate).judgement.effect);
      EXPECT_EQ(Judge(fault, reach, gate).judgement.verdict, Judge(fault, reach, kDefaultGate).judgement.verdict);
    }
    return by_gate;
  };
  const auto on_edge = [](Reachability reach) { return CallReach{reach, InputClass::kLarge, Likelihood::kEdge}; };
  EXPECT_THAT(effects({}, {kPlain}), testing::ElementsAre(kFails, kFails, kFails));
  EXPECT_THAT(effects({}, on_edge(kPlain)), testing::ElementsAre(kPasses, kFails, kFails));
  EXPECT_THAT(effects({}, {kOpen}), testing::ElementsAre(kAsks, kAsks, kAsks));
  EXPECT_THAT(effects({}, on_edge(kOpen)), testing::ElementsAre(kPasses, kAsks, kAsks));
  EXPECT_THAT(effects({}, {kRuledOut}), testing::ElementsAre(kPasses, kPasses, kFails));
  EXPECT_THAT(effects({.severity = Severity::kWarning}, {kVouched}), testing::Each(kPasses));
}

TEST(Judge, BugsOnTypicalSizesRankFirstAndWarningsLast) {
  const Finding ranked[] = {Judge({}, {kPlain}, kDefaultGate),
                            Judge({}, {kVouched, InputClass::kLarge, Likelihood::kEdge}, kDefaultGate),
                            Judge({}, {kOpen}, kDefaultGate), Judge({}, {kRuledOut}, kDefaultGate),
                            Judge({.severity = Severity::kWarning}, {kVouched}, kDefaultGate)};
  for (size_t i = 1; i < std::size(ranked); ++i) EXPECT_TRUE(Outranks(ranked[i - 1], ranked[i])) << i;
}

TEST(Judge, TheManualShowsTheWholeTableInOrder) {
  std::string rows;
  for (const VerdictRule& rule : VerdictRules()) {
    rows +=
        "| `" + std::string(rule.name) + "` | " + std::string(rule.when) + " | `" + ToString(rule.verdict) + "` |\n";
  }
  EXPECT_THAT(ReadFile(SourcePath("docs/verdicts.md")), testing::HasSubstr(rows));
}

}  // namespace
}  // namespace tilecheck
