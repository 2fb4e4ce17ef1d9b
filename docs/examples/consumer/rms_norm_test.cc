// Tests of the sample RmsNorm through the library. OPERATOR is its folder.
#include <harness/aicpu/engine.h>
#include <harness/buckets/corners.h>
#include <tilecheck/gtest.h>

namespace {

using namespace tilecheck;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TILECHECK_CASE_TESTS(RmsNormGoldens, OPERATOR);

TEST(RmsNorm, SharesRowsBetweenCores) {
  Operator op(OPERATOR);
  const Outcome outcome =
      op.Run(CaseBuilder().Input("x", {96, 4096}, "float16").Attr("epsilon", 0.5).Profile("Ascend910B1"));
  EXPECT_THAT(outcome, AllOf(HasKey(10), HasBlockDim(48), HasField("rows_per_core", 2), HasRealField("epsilon", 0.5),
                             HasNoGatingFinding()));
  EXPECT_THAT(outcome, Not(HasField("rows", testing::Gt(96))));
}

TEST(RmsNorm, RefusesAGammaOfAnotherWidth) {
  Operator op(OPERATOR);
  EXPECT_THAT(op.Run(CaseBuilder().Input("x", {4, 64}, "fp32").Input("gamma", {63}, "fp32")),
              AllOf(IsRejectedFor("gamma"), Not(HasKey(0))));
}

TEST(RmsNorm, AChangedInputNoLongerMatchesItsGolden) {
  Operator op(OPERATOR);
  Case changed = op.Cases().front();
  EXPECT_TRUE(MatchesGolden(op, changed));
  changed.inputs[0].tensors[0].shape[0] += 1;
  EXPECT_THAT(MatchesGolden(op, changed).message(), HasSubstr("fields.rows: "));
}

TEST(RmsNorm, TheCornersOfABucketRunOnAiCore) {
  Operator op(OPERATOR);
  const auto corners = BucketCorners(op.Bound(CaseBuilder().Input("x", {8, 100}, "float16")), op.Signature());
  ASSERT_EQ(corners.size(), 4U);
  for (const Case& corner : corners)
    EXPECT_EQ(ChooseEngine(corner, op.Run(corner), Support::kPartial).engine, Engine::kAiCore);
}

}  // namespace
