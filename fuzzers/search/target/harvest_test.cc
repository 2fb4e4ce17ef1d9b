#include "fuzzers/search/target/harvest.h"

#include <gtest/gtest.h>

namespace tilecheck {
namespace {

void Suspects(Harvest& harvest, const Finding& finding) {
  harvest.Add({.suspects = {{FaultKey(finding), {{finding}}}}});
}

TEST(Harvest, AnUnlikelyInputNeverHidesALikelyOne) {
  Harvest harvest;
  Finding finding{.kind = FindingKind::kDivisionByZero, .input_class = InputClass::kOutOfContract, .stack = {1, 2}};
  for (const InputClass likelier : {InputClass::kOutOfContract, InputClass::kEmpty, InputClass::kLegal}) {
    finding.input_class = likelier;
    for (int i = 0; i < 2; ++i) {
      EXPECT_TRUE(harvest.Wants(finding));
      Suspects(harvest, finding);
    }
    EXPECT_FALSE(harvest.Wants(finding));
  }
  finding.input_class = InputClass::kLarge;
  EXPECT_FALSE(harvest.Wants(finding));
  finding.stack = {1, 3};
  EXPECT_TRUE(harvest.Wants(finding));
}

TEST(Harvest, AFloodOfOneKindLeavesRoomForOthers) {
  Harvest harvest;
  Finding finding{.kind = FindingKind::kTruncation, .input_class = InputClass::kLarge, .stack = {0}};
  for (; harvest.Wants(finding); ++finding.stack[0]) Suspects(harvest, finding);
  EXPECT_EQ(harvest.suspects.size(), 64U);
  EXPECT_TRUE(harvest.Wants({.kind = FindingKind::kNull}));
  finding.input_class = InputClass::kLegal;
  EXPECT_TRUE(harvest.Wants(finding));
}

}  // namespace
}  // namespace tilecheck
