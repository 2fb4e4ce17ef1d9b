#include <gmock/gmock.h>
#include <gtest/gtest-spi.h>

#include "fakers/host/drop_in/case_executor.h"
#include "fakers/host/drop_in/expectation.h"
#include "fakers/host/op_def/op_def.h"
#include "fakers/host/platform/platform_ascendc.h"
#include "fakers/host/probe/probe.h"
#include "fakers/host/registry/op_impl_registry.h"
#include "harness/model/error.h"

namespace tilecheck {
namespace {

using Ops::Math::AnyValue;
using Para = gert::TilingContextPara;
using testing::ElementsAre;
using testing::HasSubstr;

// Each test passes the operator's behaviour as its compile info.
using Behaviour = ge::graphStatus (*)(gert::TilingContext*);
ge::graphStatus Tile(gert::TilingContext* context) { return (*context->GetCompileInfo<Behaviour>())(context); }
IMPL_OP_OPTILING(Scripted).Tiling(Tile);
IMPL_OP_OPTILING(WithoutTiling).TilingInputsDataDependency({0});

struct Scripted : ops::OpDef {
  explicit Scripted(const char* name) : OpDef(name) {
    Input("x");
    Output("y");
    Attr("axis").Int(0);
    Attr("mode").String("");
  }
};
OP_ADD(Scripted);

Para CallOf(Behaviour behaviour) {
  static std::list<Behaviour> behaviours;
  const Para::TensorDescription tensor({{4}, {4}}, ge::DT_FLOAT, ge::FORMAT_NCHW);
  return {"Scripted",
          {tensor},
          {tensor},
          {{"axis", AnyValue::CreateFrom<int64_t>(3)}, {"mode", AnyValue::CreateFrom<std::string>("fast")}},
          &behaviours.emplace_back(behaviour)};
}

struct Split {
  int32_t rows;
  int32_t tail;
  int64_t step;
};

ge::graphStatus WriteSplit(gert::TilingContext* context) {
  *context->GetTilingData<Split>() = {1, 2, -1};
  context->GetWorkspaceSizes(1)[0] = 32;
  context->SetBlockDim(5);
  return context->SetTilingKey(UINT64_MAX);
}

std::vector<std::string> Mismatches(const Para& call, const Expectation& expected) {
  ParaResult result = CallPara(call, "ascend910b");
  return FindMismatches(result, expected);
}

TEST(DropIn, ComparesWholeWordsOnly) {
  ExecuteTestCase(CallOf([](gert::TilingContext* context) {
                    *context->GetRawTilingData() << int64_t{8} << int64_t{-1};
                    return ge::GRAPH_SUCCESS;
                  }),
                  ge::GRAPH_SUCCESS, 0, "8 -1 ");
  const Para three = CallOf([](gert::TilingContext* context) {
    *context->GetRawTilingData() << 1 << 2 << 3;
    return ge::GRAPH_SUCCESS;
  });
  ExecuteTestCase(three, ge::GRAPH_SUCCESS, 0, "8589934593 ");
  ExecuteTestCase(three, ge::GRAPH_SUCCESS, 0, EMPTY_EXPECT_TILING_DATA);
  EXPECT_NONFATAL_FAILURE(ExecuteTestCase(three, ge::GRAPH_SUCCESS, 0, ""), "length: expected 0 numbers, got 1");
  ExecuteTestCaseForEle(three, ge::GRAPH_SUCCESS, false, 9, true, "8589934593 3 0 0 0 0 0 0 0 0 0 ", {});
}

TEST(DropIn, NamesTheFieldThatDiffers) {
  EXPECT_THAT(Mismatches(CallOf(WriteSplit), {.key = 7, .data = "12884901889 -1 ", .workspaces = {32}}),
              ElementsAre("tiling key: expected 7, got 18446744073709551615",
                          "tiling data differs\n  fields.tail: expected 3, got 2\n"
                          "  expected \"12884901889 -1 \"\n  got      \"8589934593 -1 \""));
}

TEST(DropIn, KeepsTheRulesForWorkspaces) {
  ParaResult none = CallPara(CallOf([](gert::TilingContext*) { return ge::GRAPH_SUCCESS; }), "ascend910b");
  EXPECT_THAT(FindMismatches(none, {.workspaces = {16777216}}), ElementsAre());
  EXPECT_THAT(none.warnings, ElementsAre("workspaces: expected [16777216], got [], which this executor lets pass"));
  const Para call = CallOf(WriteSplit);
  ExecuteTestCase(call, ge::GRAPH_SUCCESS, UINT64_MAX, std::vector<size_t>{32});
  EXPECT_THAT(Mismatches(call, {}), ElementsAre("workspaces: expected [], got [32]"));
  EXPECT_EQ(Mismatches(call, {.workspaces = {32, 1}}).size(), 1);
  EXPECT_EQ(Mismatches(call, {.workspaces = {32, 1}, .form = DataForm::kElementwise}).size(), 0);
  EXPECT_EQ(Mismatches(call, {.form = DataForm::kElementwise}).size(), 1);
}

TEST(DropIn, OnlyAnExpectedGraphFailedEndsTheComparison) {
  const Para fails = CallOf([](gert::TilingContext*) {
    probe::Log(3, "op.cpp", 4, "too wide");
    return ge::GRAPH_FAILED;
  });
  ExecuteTestCase(fails);
  ExecuteTestCase(fails, ge::GRAPH_FAILED, 99, "1 ");
  EXPECT_THAT(Mismatches(fails, {.key = 1}), ElementsAre("status: expected 0x0, got 0xffffffff\n  op.cpp:4: too wide"));
  EXPECT_NONFATAL_FAILURE(ExecuteTestCase(CallOf(WriteSplit)), "status: expected 0xffffffff, got 0x0");
  const Para invalid = CallOf([](gert::TilingContext*) { return ge::GRAPH_PARAM_INVALID; });
  EXPECT_THAT(Mismatches(invalid, {ge::GRAPH_PARAM_INVALID, 1}), ElementsAre("tiling key: expected 1, got 0"));
}

TEST(DropIn, ExecuteTilingAppendsWorkspaces) {
  TilingInfo info;
  info.workspaceSizes = {1};
  ASSERT_TRUE(ExecuteTiling(CallOf(WriteSplit), info));
  EXPECT_THAT(info, testing::FieldsAre(-1, ElementsAre(1, 32), testing::NotNull(), sizeof(Split), 5));
  EXPECT_EQ(info.tilingData[4], 2);
  EXPECT_FALSE(ExecuteTiling(CallOf([](gert::TilingContext*) { return ge::GRAPH_FAILED; }), info));
}

TEST(DropIn, GivesTheInventedPlatform) {
  const Para call = CallOf([](gert::TilingContext* context) {
    const platform_ascendc::PlatformAscendC chip(context->GetPlatformInfo());
    uint64_t ub_bytes = 0;
    chip.GetCoreMemSize(platform_ascendc::CoreMemType::UB, ub_bytes);
    *context->GetRawTilingData() << uint64_t{chip.GetCoreNumAic()} << uint64_t{chip.GetCoreNumAiv()} << ub_bytes
                                 << *context->GetAttrs()->GetInt(0)
                                 << int64_t{context->GetInputDesc(0)->GetOriginFormat()};
    return ge::GRAPH_SUCCESS;
  });
  ExecuteTestCase(call, ge::GRAPH_SUCCESS, 0, "64 64 261888 3 0 ");
  SetBuildSoc("ascend950");
  ExecuteTestCase(call, ge::GRAPH_SUCCESS, 0, "64 64 262144 3 0 ");
  SetBuildSoc("ascend910b");
}

TEST(DropIn, DiagnosesWhatUsedToBeUndefined) {
  Para call = CallOf([](gert::TilingContext* context) {
    context->GetWorkspaceSizes(2)[0] = 8;
    return ge::GRAPH_SUCCESS;
  });
  call.attrs_ = {{"mode", AnyValue::CreateFrom<bool>(true)}};
  call.ubSize_ = uint64_t{1} << 32;
  EXPECT_THAT(CallPara(call, "ascend7").warnings,
              ElementsAre("attribute 0 is named mode, but the operator takes it as axis",
                          "attribute mode is not given, and gets no default", HasSubstr("cut to 32 bits"),
                          HasSubstr("no architecture for ascend7"), "workspace 1 is never written; it counts as 0"));
  call.inputInstanceNum_ = {2};
  EXPECT_THAT([&] { ExecuteTestCase(call); },
              testing::ThrowsMessage<InputError>(HasSubstr("add up to 2, but there are 1")));
  call.compileInfo_ = nullptr;
  EXPECT_THAT([&] { ExecuteTestCase(call); }, testing::ThrowsMessage<InputError>(HasSubstr("null")));
  for (const char* op : {"Unregistered", "WithoutTiling"}) {
    call.opName_ = op;
    EXPECT_THROW(ExecuteTestCase(call), std::invalid_argument);
  }
}

}  // namespace
}  // namespace tilecheck
