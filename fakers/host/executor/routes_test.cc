// What each route does around the call, and what the case says of groups and the environment.
#include "fakers/host/executor/executor.h"
#include "fakers/host/executor/test_guard.h"
#include "fakers/host/log/alog.h"
#include "fakers/host/log/error_manager.h"
#include "fakers/host/log/printed_output.h"
#include "fakers/host/op_def/op_def.h"
#include "fakers/host/tiling_data/tiling_def.h"
#include "fakers/host/toolkit/acl_runtime.h"
#include "fakers/host/toolkit/environment.h"
#include "fakers/host/toolkit/hcom_topo_info.h"
#include "harness/model/bind.h"
#include "harness/profiles/load_profile.h"
#include "harness/testing/test_files.h"
#include "harness/verdict/judge.h"

struct KernelsOwnStruct {
  int64_t words[5];
};

namespace tilecheck {
namespace {

std::function<void(gert::TilingContext&)> on_route;

struct Routed : ops::OpDef {
  explicit Routed(const char* name) : OpDef(name) {
    Input("x").DataType({ge::DT_FLOAT16});
    Input("bias").ParamType(ops::OPTIONAL).DataType({ge::DT_FLOAT16});
    Input("table").DataType({ge::DT_FLOAT16});
    Output("y").DataType({ge::DT_FLOAT16});
    Attr("gain").AttrType(ops::OPTIONAL).Float(0.5F);
    SetInferShape([](gert::InferShapeContext*) { return ge::GRAPH_SUCCESS; });
    AICore().SetTiling([](gert::TilingContext* context) { return on_route(*context), ge::GRAPH_SUCCESS; });
  }
};
OP_ADD(Routed);

using WithClass = Routed;
OP_ADD(WithClass);
BEGIN_TILING_DATA_DEF(TwelveBytes)
TILING_DATA_FIELD_DEF_ARR(int32_t, 3, words);
END_TILING_DATA_DEF
REGISTER_TILING_DATA_CLASS(WithClass_7, TwelveBytes)

class Routes : public testing::Test {
 protected:
  Outcome Run(Route route, std::function<void(gert::TilingContext&)> tiling) {
    on_route = std::move(tiling);
    calls_.routes = {route};
    Executor executor(op_type_, LoadProfile("Ascend910B4"), guard_, calls_);
    Outcome outcome;
    executor.Run(Bind(case_, executor.Signature()), {}, outcome);
    return outcome;
  }

  size_t Capacity(Route route) {
    size_t bytes = 0;
    Run(route, [&](gert::TilingContext& context) { bytes = context.GetRawTilingData()->GetCapacity(); });
    return bytes;
  }

  std::string op_type_ = "Routed";
  CallFacts calls_;
  Case case_{.inputs = {{"x", {{.shape = {2}, .dtype = DataType::kFloat16}}},
                        {"table", {{.shape = {7}, .dtype = DataType::kFloat16}}}}};
  TestGuard guard_;
};

TEST_F(Routes, OnlyGeneratedAclnnKeepsASlotAndHasNoCompileInfo) {
  for (const Route route : {Route::kGraph, Route::kAclnn, Route::kHandWritten}) {
    const bool generated = route == Route::kAclnn;
    const Outcome outcome = Run(route, [&](gert::TilingContext& context) {
      EXPECT_EQ(context.GetInputShape(generated ? 2 : 1)->GetStorageShape().GetDim(0), 7);
      EXPECT_EQ(context.GetInputShape(generated ? 1 : 2), nullptr);
      EXPECT_EQ(context.GetOptionalInputDesc(1), nullptr);
      EXPECT_EQ(context.GetRequiredInputShape(2)->GetStorageShape().GetDim(0), 7);
      EXPECT_EQ(context.GetCompileInfo() == nullptr, generated);
    });
    EXPECT_EQ(outcome.plan.atomic, route == Route::kGraph);
    EXPECT_TRUE(outcome.Accepted());
  }
}

TEST_F(Routes, AWrappersDoubleMustBeReadAsOne) {
  calls_.double_attrs = {0};
  const auto as_double = [](gert::TilingContext& context) {
    context.SetTilingKey(*context.GetAttrs()->GetAttrPointer<double>(0) == 0.5);
  };
  const auto as_float = [](gert::TilingContext& context) { context.GetAttrs()->GetFloat(0); };
  EXPECT_EQ(Run(Route::kHandWritten, as_double).plan.tiling_key, 1U);
  EXPECT_TRUE(Run(Route::kHandWritten, as_double).findings.empty());
  EXPECT_TRUE(MayDoHarm(Run(Route::kHandWritten, as_float).findings.at(0)));
  EXPECT_TRUE(MayDoHarm(Run(Route::kGraph, as_double).findings.at(0)));
}

TEST_F(Routes, TheCapacityFollowsTheRouteAndTheKernel) {
  EXPECT_EQ(Capacity(Route::kGraph), 16384U);
  EXPECT_EQ(Capacity(Route::kAclnn), 8192U);
  calls_.kernel_structs = {"KernelsOwnStruct"};
  EXPECT_EQ(Capacity(Route::kAclnn), sizeof(KernelsOwnStruct) + 8);
  EXPECT_EQ(Capacity(Route::kHandWritten), 819200U);
  const Outcome too_large = Run(Route::kGraph, [](gert::TilingContext& context) {
    EXPECT_NE(context.GetTilingData<KernelsOwnStruct>(), nullptr);
    EXPECT_EQ(context.GetTilingData<int64_t[7]>(), nullptr);
  });
  EXPECT_EQ(too_large.findings.at(0).message, "the tiling data needs 56 bytes, but the graph route gives it 48");
  calls_.kernel_structs = {"OnlyInTheKernel"};
  EXPECT_EQ(Capacity(Route::kGraph), 65536U);
  calls_.kernel_structs.clear();
  op_type_ = "WithClass";
  EXPECT_EQ(Capacity(Route::kGraph), 24U);
}

TEST_F(Routes, EachHasItsNumberOfWorkspaces) {
  for (const auto& [route, most] : {std::pair(Route::kGraph, 16), {Route::kAclnn, 20}, {Route::kHandWritten, 64}}) {
    const auto ask = [](int count) {
      return [count](gert::TilingContext& context) { context.GetWorkspaceSizes(count); };
    };
    EXPECT_TRUE(Run(route, ask(most)).findings.empty());
    EXPECT_EQ(Run(route, ask(most + 1)).findings.at(0).kind, FindingKind::kWorkspace);
  }
}

TEST_F(Routes, CopyingOrCountingAScalarReadsNoDim) {
  case_.inputs[0].tensors[0].shape = {};
  const auto reads = [&](void (*use)(const gert::Shape&)) {
    const Outcome outcome =
        Run(Route::kGraph, [&](gert::TilingContext& context) { use(context.GetInputShape(0)->GetStorageShape()); });
    return std::ranges::count(outcome.findings, FindingKind::kDimPastRank, &Finding::kind);
  };
  EXPECT_EQ(reads([](const gert::Shape& x) { EXPECT_EQ(gert::Shape(x).GetShapeSize(), 1); }), 0);
  EXPECT_EQ(reads([](const gert::Shape& x) { static_cast<void>(x.GetDim(0)); }), 1);
}

TEST_F(Routes, GroupsAndVariablesComeFromTheCaseAlone) {
  case_.group_sizes = {{"ep", 32}};
  case_.environment = {{"WINDOW", "7"}};
  const Outcome outcome = Run(Route::kGraph, [](gert::TilingContext&) {
    for (const auto& [group, size] : {std::pair("ep", 32), {"tp", 8}}) {
      int64_t ranks = 0;
      EXPECT_EQ(ge::HcomTopoInfo::Instance().GetGroupRankSize(group, ranks), ge::GRAPH_SUCCESS);
      EXPECT_EQ(ranks, size);
    }
    EXPECT_STREQ(__wrap_getenv("WINDOW"), "7");
    EXPECT_EQ(__wrap_getenv("PATH"), nullptr);
  });
  EXPECT_THAT(outcome.variables_read, testing::ElementsAre("WINDOW", "PATH"));
  EXPECT_THAT(outcome.groups_read, testing::ElementsAre("ep", "tp"));
}

TEST_F(Routes, TheDeviceIsTheChipUnderTestAndEveryLogIsHeard) {
  const Outcome outcome = Run(Route::kGraph, [](gert::TilingContext&) {
    int64_t cores = 0;
    aclrtGetDeviceInfo(0, ACL_DEV_ATTR_VECTOR_CORE_NUM, &cores);
    AlogRecord(OP, DLOG_TYPE_DEBUG, DLOG_ERROR, "[a.cpp:12][TILING][4711] %s has %ld", aclrtGetSocName(), cores);
    REPORT_INPUT_ERROR("E1", std::vector<std::string>{"dim"}, std::vector<std::string>{"3"});
  });
  EXPECT_EQ(outcome.log.at(0).location, "a.cpp:12");
  EXPECT_EQ(outcome.log.at(0).text, "Ascend910B4 has 40");
  EXPECT_EQ(outcome.log.at(1).text, "E1 dim=3");
}

TEST(PrintedLines, ClaimTheLevelOfTheirFirstMark) {
  EXPECT_EQ(LevelOfPrintedLine("[ERRORx] bad"), LogLevel::kError);
  EXPECT_EQ(LevelOfPrintedLine("check failed: n > 0"), LogLevel::kError);
  EXPECT_EQ(LevelOfPrintedLine("[INFO] no error"), LogLevel::kInfo);
  EXPECT_EQ(LevelOfPrintedLine("max_error 3, error = 0, errors"), std::nullopt);
}

}  // namespace
}  // namespace tilecheck
