#include "fakers/host/context_builder/context_builders.h"

#include "fakers/host/context_builder/built_context.h"
#include "fakers/host/platform/platform_ascendc.h"
#include "fakers/host/platform/platform_infos.h"
#include "harness/testing/test_files.h"

namespace tilecheck {
namespace {

using ::testing::HasSubstr;

class TilingBuilder : public ::testing::Test {
 protected:
  TilingBuilder() { builder_.OpType("Op").OpName("op").CompileInfo(&compile_info_).PlatformInfo(&platform_); }

  gert::OpTilingContextBuilder builder_;
  gert::Tensor x_{{{2}, {2}}, {ge::FORMAT_NCHW, ge::FORMAT_ND, {}}, ge::DT_INT8};
  gert::Tensor y_;
  gert::Tensor z_;
  int compile_info_ = 0;
  int platform_ = 0;
};

TEST_F(TilingBuilder, OutputsStartAtZeroAndDescriptorsComeFromTheTensors) {
  auto holder = builder_.IONum(1, 1).InputTensors({&x_}).OutputTensors({&y_}).TilingDataSize(4).Build();
  gert::TilingContext& context = *holder.GetContext();
  EXPECT_EQ(context.GetTilingKey(), 0U);
  EXPECT_EQ(context.GetBlockDim(), 0U);
  EXPECT_EQ(context.GetInputDesc(0)->GetDataType(), ge::DT_INT8);
  EXPECT_EQ(context.GetInputDesc(0)->GetOriginFormat(), ge::FORMAT_NCHW);
  EXPECT_EQ(context.GetTilingData<int64_t>(), nullptr);
  EXPECT_NE(context.GetTilingData<int32_t>(), nullptr);
  EXPECT_EQ(context.GetWorkspaceSizes(1), nullptr);
  EXPECT_FALSE(context.InputIsView(0));
}

TEST_F(TilingBuilder, ASurplusInputStandsInForAMissingOutput) {
  auto holder = builder_.IONum(1, 2).InputTensors({&x_, &y_}).OutputTensors({&z_}).Build();
  EXPECT_EQ(holder.GetContext()->GetOutputShape(0), &y_.GetShape());
}

TEST_F(TilingBuilder, AnyOtherMismatchIsReportedAndLeavesTheCompileInfoInPlace) {
  ::testing::internal::CaptureStderr();
  auto holder = builder_.IONum(2, 1).InputTensors({&x_}).OutputTensors({&z_}).Build();
  EXPECT_THAT(::testing::internal::GetCapturedStderr(), HasSubstr("add up to 2 inputs and 1 outputs, but 1 and 1"));
  EXPECT_EQ(holder.GetContext()->GetInputShape(1), nullptr);
  EXPECT_EQ(holder.GetContext()->GetOutputShape(0), &z_.GetShape());
  EXPECT_EQ(holder.GetContext()->GetCompileInfo(), &compile_info_);
}

TEST_F(TilingBuilder, TheEarlierFormGivesATensorTheDtypeThatItWasDescribedWith) {
  builder_.MutableOpInfo()
      .IONum(2, 1)
      .SetInputTd(0, ge::DT_BF16, ge::FORMAT_ND, ge::FORMAT_ND)
      .SetInputTd(1, ge::DT_INT8, ge::FORMAT_NCHW, ge::FORMAT_ND);
  auto holder = builder_.InputTensors({&x_, &x_}).OutputTensors({&y_}).Build();
  const gert::TilingContext& context = *holder.GetContext();
  EXPECT_EQ(context.GetInputTensor(0)->GetDataType(), ge::DT_BF16);
  EXPECT_EQ(context.GetInputShape(0)->GetStorageShape(), gert::Shape({2}));
  EXPECT_EQ(context.GetInputTensor(1), &x_) << "a whole tensor is kept, with its contents";
}

TEST_F(TilingBuilder, WithTheEarlierFormAChipIsKnownByItsNameOfThatTime) {
  builder_.MutableOpInfo();
  fe::PlatFormInfos platform;
  platform.Init();
  fe::PlatFormInfos::Section version = {{"Short_SoC_version", "Ascend910_95"}};
  platform.SetPlatformRes("version", version);
  EXPECT_EQ(platform_ascendc::PlatformAscendC(&platform).GetSocVersion(), platform_ascendc::SocVersion::ASCEND950);
  const auto* managed = platform_ascendc::PlatformAscendCManager::GetInstance();
  ASSERT_NE(managed, nullptr);
  EXPECT_EQ(managed->GetCurNpuArch(), NpuArch::DAV_3510);
}

TEST_F(TilingBuilder, SaysWhatIsMissing) {
  EXPECT_THAT(InputErrorOf([&] { builder_.Build(); }), HasSubstr("at least one input and one output"));
  builder_.IONum(1, 1).InputTensors({&x_}).OutputTensors({&y_});
  EXPECT_EQ(builder_.CompileInfo(nullptr).Build().GetContext()->GetCompileInfo(), nullptr);
  ::testing::internal::CaptureStderr();
  EXPECT_EQ(builder_.PlatformInfo(nullptr).Build().GetContext(), nullptr);
  EXPECT_THAT(::testing::internal::GetCapturedStderr(), HasSubstr("because the platform info is"));
}

TEST_F(TilingBuilder, TypedAttributesLastAsLongAsTheContext) {
  auto holder = builder_.IONum(1, 1).InputTensors({&x_}).OutputTensors({&y_}).AppendAttr(2.0F).Build();
  const void* context = holder.GetContext();
  EXPECT_EQ(AttributesOfBuiltContext(context)->at(0).value, AttrValue(2.0F));
  holder = {};
  EXPECT_EQ(AttributesOfBuiltContext(context), nullptr);
}

TEST(OtherBuilders, GiveTheirContextsWhatWasSet) {
  int info = 0;
  auto parse = gert::OpTilingParseContextBuilder()
                   .OpType("Op")
                   .OpName("op")
                   .IONum(1, 1)
                   .CompiledJson("{}")
                   .CompiledInfo(&info)
                   .PlatformInfo(&info)
                   .Build();
  EXPECT_STREQ(parse.GetContext()->GetCompiledJson(), "{}");
  EXPECT_EQ(parse.GetContext()->GetCompiledInfo<int>(), &info);

  gert::Tensor x({{2, 3}, {6}}, {}, ge::DT_INT8);
  auto shape = gert::OpInferShapeContextBuilder()
                   .OpType("Op")
                   .OpName("op")
                   .IOInstanceNum({0, 1}, {1})
                   .InputTensors({&x})
                   .Build();
  EXPECT_EQ(*shape.GetContext()->GetRequiredInputShape(1), gert::Shape({2, 3}));
  EXPECT_TRUE(shape.GetContext()->GetOutputShape(0)->IsScalar());
  EXPECT_EQ(shape.GetContext()->GetOutputShape(1), nullptr);

  gert::TensorRange range(&x);
  auto ranges =
      gert::OpInferShapeRangeContextBuilder().OpType("Op").OpName("op").IONum(1, 1).InputTensorsRange({&range}).Build();
  EXPECT_EQ(*ranges.GetContext()->GetInputShapeRange(0)->GetMax(), gert::Shape({2, 3}));
  EXPECT_NE(ranges.GetContext()->GetOutputShapeRange(0)->GetMin(),
            ranges.GetContext()->GetOutputShapeRange(0)->GetMax());

  auto types = gert::OpInferDataTypeContextBuilder()
                   .OpType("Op")
                   .OpName("op")
                   .IONum(1, 1)
                   .InputTensorDesc(0, ge::DT_BF16, ge::FORMAT_ND, ge::FORMAT_ND)
                   .Build();
  EXPECT_EQ(types.GetContext()->GetInputDataType(0), ge::DT_BF16);
  EXPECT_EQ(types.GetContext()->GetOptionalInputDataType(1), ge::DT_UNDEFINED);
  EXPECT_EQ(types.GetContext()->SetOutputDataType(1, ge::DT_BF16), ge::GRAPH_FAILED);
}

}  // namespace
}  // namespace tilecheck
