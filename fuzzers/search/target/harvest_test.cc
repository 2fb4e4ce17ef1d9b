#include "fuzzers/search/target/harvest.h"

#include <gtest/gtest.h>

#include "harness/verdict/judge.h"

namespace tilecheck {
namespace {

void Suspects(Harvest& harvest, const Finding& finding) {
  harvest.Add({.suspects = {{FaultKey(finding), {{finding}}}}});
}

Finding OnInput(const Finding& fault, InputClass input_class) {
  const Reachability reach = input_class == InputClass::kOutOfContract ? Reachability::kRuledOut
                             : input_class == InputClass::kEmpty       ? Reachability::kNotTiled
                                                                       : Reachability::kPlain;
  return Judge(fault, {reach, input_class}, kDefaultGate);
}

TEST(Harvest, AnUnlikelyInputNeverHidesALikelyOne) {
  Harvest harvest;
  Finding finding{.kind = FindingKind::kDivisionByZero, .stack = {1, 2}};
  for (const InputClass likelier : {InputClass::kOutOfContract, InputClass::kEmpty, InputClass::kLegal}) {
    finding = OnInput(finding, likelier);
    for (int i = 0; i < 2; ++i) {
      EXPECT_TRUE(harvest.Wants(finding));
      Suspects(harvest, finding);
    }
    EXPECT_FALSE(harvest.Wants(finding));
  }
  finding = OnInput(finding, InputClass::kLarge);
  EXPECT_FALSE(harvest.Wants(finding));
  finding.stack = {1, 3};
  EXPECT_TRUE(harvest.Wants(finding));
}

TEST(Harvest, AFloodOfOneKindLeavesRoomForOthers) {
  Harvest harvest;
  Finding finding = OnInput({.kind = FindingKind::kTruncation, .stack = {0}}, InputClass::kLarge);
  for (; harvest.Wants(finding); ++finding.stack[0]) Suspects(harvest, finding);
  EXPECT_EQ(harvest.suspects.size(), 64U);
  EXPECT_TRUE(harvest.Wants({.kind = FindingKind::kNull}));
  finding = OnInput(finding, InputClass::kLegal);
  EXPECT_TRUE(harvest.Wants(finding));
}

}  // namespace
}  // namespace tilecheck
