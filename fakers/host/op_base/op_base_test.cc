#include <gmock/gmock.h>

#include "fakers/host/context_builder/context_builders.h"
#include "fakers/host/log/op_names.h"
#include "fakers/host/op_base/bfloat16.h"
#include "fakers/host/op_base/const_util.h"
#include "fakers/host/op_base/fp16.h"
#include "fakers/host/op_base/infer_shapes.h"
#include "fakers/host/op_base/math_util.h"
#include "fakers/host/op_base/platform_util.h"
#include "fakers/host/op_base/tiling_base_class.h"
#include "fakers/host/op_base/tiling_base_util.h"
#include "fakers/host/platform/active_profile.h"
#include "fakers/host/testing/probe_transcript.h"
#include "harness/profiles/load_profile.h"

namespace Ops::Base {
namespace {

using testing::ElementsAre;

TEST(MathUtil, RoundsSaturatesAndReportsZeroDivisors) {
  tilecheck::ProbeTranscript transcript;
  EXPECT_THAT((std::array{CeilDiv(7, 2), CeilDiv(-7, 2), CeilDiv(-7, -2), FloorDiv(-7, 2), CeilAlign(33, 32),
                          FloorAlign(33, 32)}),
              ElementsAre(4, -3, 4, -3, 64, 32));
  EXPECT_EQ(CeilDiv(UINT64_MAX, uint64_t{2}), uint64_t{1} << 63);
  EXPECT_EQ(CeilAlign(INT32_MAX - 1, 32), INT32_MAX);
  EXPECT_THAT(transcript.lines, ElementsAre());
  EXPECT_THAT((std::array{CeilDiv(7, 0), FloorDiv(7, 0), CeilAlign(7, 0), FloorAlign(7, 0)}), ElementsAre(7, 7, 0, 0));
  EXPECT_EQ(transcript.lines.size(), 4);
  EXPECT_THAT((std::array{LastPow2(0), LastPow2(64), LastPow2(127)}), ElementsAre(1, 64, 64));
  EXPECT_EQ(MurmurHash("test", 4, 0), 0xba6bd213);
  SplitResult split;
  ASSERT_TRUE(SplitIntoEqualByParts(9, 4, split));
  EXPECT_THAT(split, testing::FieldsAre(3, 3, 3));
  ASSERT_TRUE(SplitIntoEqualByFactor(3, 4, split));
  EXPECT_THAT(split, testing::FieldsAre(1, 0, 3));
}

TEST(HalfFloats, RoundToEvenAndSaturate) {
  EXPECT_THAT((std::array{fp16_t(1.5F).val, fp16_t(2049).val, fp16_t(-1e9).val, fp16_t(uint16_t{7}).val}),
              ElementsAre(0x3e00, 0x6800, 0xfbff, 7));
  EXPECT_EQ((fp16_t(1.25F) * fp16_t(2)).toInt32(), 2);
  EXPECT_EQ(fp16_t(300).toUInt8(), 255);
  EXPECT_EQ(bfloat16(bfloat16(1.5) + bfloat16(1)).value, 0x4020);
}

TEST(InferShapes, BroadcastsAndReduces) {
  tilecheck::ProbeTranscript transcript;
  const auto broadcast = [](const gert::Shape& left, const gert::Shape& right) {
    gert::Shape result;
    return BroadcastShape(&left, &right, &result) ? ToString(result) : "fails";
  };
  EXPECT_EQ(broadcast({5, 1, -1, -1, 0}, {3, 1, 4, 1}), "[5, 3, -1, 4, 0]");
  EXPECT_EQ(broadcast({2}, {-2}), "[-2]");
  EXPECT_EQ(broadcast({2, 3}, {2}), "fails");
  const gert::Shape shape{2, 3, 4};
  const int32_t axes[] = {0, -1, 3};
  gert::Shape result;
  EXPECT_EQ(ReduceDimsWithKeepDims(&shape, axes, 2, &result), ge::GRAPH_SUCCESS);
  EXPECT_EQ(ToString(result), "[1, 3, 1]");
  EXPECT_EQ(ReduceDimsWithoutKeepDims(&shape, axes, 2, &result), ge::GRAPH_SUCCESS);
  EXPECT_EQ(ToString(result), "[3]");
  EXPECT_EQ(ReduceDimsWithoutKeepDims(&shape, axes, 3, &result), ge::GRAPH_FAILED);
  EXPECT_THAT(transcript.lines,
              ElementsAre("error: [2, 3] and [2] do not broadcast", "error: axis 3 is outside rank 3"));
}

struct Steps : TilingBaseClass {
  using TilingBaseClass::TilingBaseClass;
  ge::graphStatus Step(char name) { return (trace += name).back() == failing ? ge::GRAPH_FAILED : ge::GRAPH_SUCCESS; }
  ge::graphStatus GetShapeAttrsInfo() override { return Step('s'); }
  ge::graphStatus GetPlatformInfo() override { return Step('p'); }
  bool IsCapable() override { return Step('c') == ge::GRAPH_SUCCESS; }
  ge::graphStatus DoOpTiling() override { return Step('o'); }
  ge::graphStatus DoLibApiTiling() override { return Step('l'); }
  ge::graphStatus GetWorkspaceSize() override { return Step('w'); }
  ge::graphStatus PostTiling() override { return Step('e'); }
  uint64_t GetTilingKey() const override { return 7; }

  char failing = 0;
  std::string trace;
};

TEST(OpBase, WorksThroughATilingContext) {
  int32_t values[] = {6, 8};
  gert::Tensor constant({{2}, {2}}, {ge::FORMAT_ND, ge::FORMAT_ND, {}}, gert::kOnHost, ge::DT_INT32, values);
  fe::PlatFormInfos platform = tilecheck::MakePlatformInfos(tilecheck::LoadProfile("Ascend910B1"));
  const auto workspaces = gert::ContinuousVector::Create<size_t>(1);
  gert::OpTilingContextBuilder builder;
  builder.OpType("Op").OpName("op").IONum(1, 1).InputTensors({&constant}).OutputTensors({&constant});
  builder.CompileInfo(values).PlatformInfo(&platform).TilingDataSize(8);
  auto holder = builder.Workspace(reinterpret_cast<gert::ContinuousVector*>(workspaces.get())).Build();
  gert::TilingContext* context = holder.GetContext();

  gert::Shape shape;
  int64_t first = 0;
  EXPECT_TRUE(GetConstIntToShape(context, 0, shape) && GetConstInt(context, 0, first));
  EXPECT_EQ(ToString(shape), "[6, 8]");
  EXPECT_EQ(first, 6);
  EXPECT_THAT((std::array{GetAivCoreNum(context), GetAicCoreNum(context), GetUbSize(context)}),
              ElementsAre(48, 24, 196352));
  EXPECT_FALSE(IsRegbaseSocVersion(context));
  EXPECT_EQ(GetOpInfo(context), "Op:op");

  for (const auto& [failing, status, trace] :
       {std::tuple('c', ge::GRAPH_PARAM_INVALID, "spc"), std::tuple('l', ge::GRAPH_FAILED, "spcol"),
        std::tuple(' ', ge::GRAPH_SUCCESS, "spcolwe")}) {
    Steps steps(context);
    steps.failing = failing;
    EXPECT_EQ(steps.DoTiling(), status);
    EXPECT_EQ(steps.trace, trace);
  }
  EXPECT_EQ(context->GetTilingKey(), 7);
}

}  // namespace
}  // namespace Ops::Base
