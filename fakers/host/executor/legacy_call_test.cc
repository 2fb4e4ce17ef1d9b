#include "fakers/host/executor/legacy_call.h"

#include "fakers/host/executor/test_guard.h"
#include "fakers/host/legacy/parse_cache.h"
#include "fakers/host/op_def/op_def.h"
#include "harness/aicpu/engine.h"
#include "harness/model/bind.h"
#include "harness/model/names.h"
#include "harness/profiles/load_profile.h"
#include "harness/testing/test_files.h"

namespace tilecheck::legacy_test {
namespace {

using optiling::OpRunInfoV2;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::function<void(const ge::Operator&, OpRunInfoV2&)> script;
std::vector<std::string> parsed;
Dims shape_seen_by_parser;

struct Text : optiling::CompileInfoBase {
  std::string json;
};

optiling::CompileInfoPtr ParseV4(const ge::Operator& op, const ge::AscendString& json) {
  parsed.emplace_back(json.GetString());
  shape_seen_by_parser = op.GetInputDesc(0).GetShape().GetDims();
  auto info = std::make_shared<Text>();
  info->json = json.GetString();
  return json == "bad" ? nullptr : info;
}

// The type is CANN's.
// NOLINTNEXTLINE(performance-unnecessary-value-param)
bool TileV4(const ge::Operator& op, const optiling::CompileInfoPtr info, OpRunInfoV2& run_info) {
  run_info.SetTilingKey(4);
  run_info.SetBlockDim(static_cast<uint32_t>(static_cast<const Text&>(*info).json.size()));
  script(op, run_info);
  return run_info.GetTilingKey() != 13;
}

void* ParseV3(const ge::Operator&, const ge::AscendString&) { return &parsed; }

bool TileV3(const ge::Operator&, const void* info, OpRunInfoV2& run_info) {
  run_info.SetTilingKey(3);
  return info == &parsed;
}

UINT32 TileModern(gert::TilingContext* context) { return context->SetTilingKey(5); }
UINT32 ParseModern(gert::TilingParseContext*) { return ge::GRAPH_SUCCESS; }

REGISTER_OP_TILING_V4(Both, TileV4, ParseV4);
REGISTER_OP_TILING_V3(Both, TileV3, ParseV3);
REGISTER_OP_TILING_V4(HalfV4, TileV4, nullptr);
REGISTER_OP_TILING_V3(HalfV4, TileV3, ParseV3);
REGISTER_OP_TILING_V2(OnlyV2, TileV3);
REGISTER_OP_TILING_V3(Ported, TileV3, ParseV3);
IMPL_OP(Ported).Tiling(TileModern).TilingParse<int>(ParseModern);
REGISTER_OP_TILING_V3(HalfPorted, TileV3, ParseV3);
IMPL_OP(HalfPorted).Tiling(TileModern);
REGISTER_OP_TILING_V3(Lambda, TileV3, [](const ge::Operator&, const ge::AscendString&) -> void* { return &parsed; });

template <ops::Option kDepend>
struct WithDependency : ops::OpDef {
  explicit WithDependency(const char* name) : OpDef(name) {
    Input("x").ValueDepend(kDepend);
    Output("y");
  }
};
using Declared = WithDependency<ops::REQUIRED>;
using Undeclared = WithDependency<ops::IGNORE>;
OP_ADD(Declared);
OP_ADD(Undeclared);
REGISTER_OP_TILING_V4(Declared, TileV4, ParseV4);
REGISTER_OP_TILING_V4(Undeclared, TileV4, ParseV4);

class Legacy : public ::testing::Test {
 protected:
  Legacy() {
    ResetLegacyParseCaches();
    parsed.clear();
    script = [](const ge::Operator&, OpRunInfoV2&) {};
  }

  const Outcome& Run(const std::string& op_type = "Both") {
    Executor executor(op_type, LoadProfile("Ascend910B1"), guard_);
    executor.Run(Bind(case_, executor.Signature()), {}, outcome_);
    return outcome_;
  }

  std::vector<std::string> Findings(const std::string& op_type = "Both") {
    std::vector<std::string> found;
    for (const Finding& finding : Run(op_type).findings)
      found.push_back(ToString(finding.kind) + " " + ToString(finding.severity));
    return found;
  }

  Tensor& X() { return case_.inputs[0].tensors[0]; }

  Case case_{.inputs = {{"x", {{.dtype = DataType::kInt32}}}}, .outputs = {{"y", {{.dtype = DataType::kInt32}}}}};
  TestGuard guard_;
  Outcome outcome_;
};

TEST_F(Legacy, Routing) {
  EXPECT_EQ(Run("Both").plan.tiling_key, 4U);
  EXPECT_EQ(Run("HalfV4").plan.tiling_key, 3U);
  EXPECT_EQ(Run("Ported").plan.tiling_key, 5U);
  EXPECT_EQ(Run("HalfPorted").plan.tiling_key, 3U);
  EXPECT_THAT(Findings("Lambda"), ElementsAre("null warning"));
}

// In a child, because nothing takes a registration back.
TEST_F(Legacy, AutoTilingServesOperatorsWithoutAnEntry) {
  EXPECT_THAT(InputErrorOf([&] { Run("Stranger"); }), HasSubstr("no tiling function is registered"));
  const auto with_auto_tiling = [&] {
    REGISTER_OP_TILING_V3(AutoTiling, TileV3, ParseV3);
    std::cerr << InputErrorOf([&] { Run("OnlyV2"); });
    std::_Exit(static_cast<int>(Run("Stranger").plan.tiling_key));
  };
  EXPECT_EXIT(with_auto_tiling(), ::testing::ExitedWithCode(3), "OnlyV2 has neither a V3 nor a V4");
}

TEST_F(Legacy, TheFirstJsonOfAKeyStaysUntilTheCacheIsReset) {
  case_.compile_info_key = "k";
  case_.compile_info = "bad";
  EXPECT_EQ(Run().stage, Stage::kTilingParse);
  case_.compile_info = "A";
  EXPECT_THAT(Findings(), ElementsAre());
  case_.compile_info = "BB";
  EXPECT_THAT(Findings(), ElementsAre("state-leak warning"));
  EXPECT_EQ(outcome_.plan.block_dim, 1U);
  EXPECT_THAT(parsed, ElementsAre("bad", "A"));
  EXPECT_TRUE(Run("HalfV4").Accepted()) << "V3 has a cache of its own";
  ResetLegacyParseCaches();
  EXPECT_EQ(Run().plan.block_dim, 2U);
}

TEST_F(Legacy, TilingSeesAScalarsStorageShapeAsOneElement) {
  std::vector<Dims> seen;
  script = [&](const ge::Operator& op, OpRunInfoV2&) {
    seen = {op.GetInputDesc("x").GetShape().GetDims(), op.GetInputDesc(0).GetOriginShape().GetDims(),
            op.GetOutputDesc("y").GetShape().GetDims()};
  };
  EXPECT_EQ(Run().outputs[0].tensors[0].shape, Dims());
  EXPECT_THAT(seen, ElementsAre(Dims{1}, Dims{}, Dims{1}));
  EXPECT_EQ(shape_seen_by_parser, Dims());
  X().shape = {0, 3};
  Run();
  EXPECT_EQ(seen[0], (Dims{0, 3}));
}

TEST_F(Legacy, TheOperatorHasListsAndAttributesByName) {
  case_.inputs.push_back({"list", {X(), {.shape = {7}, .dtype = DataType::kInt8}}, true});
  case_.attrs = {{"axes", Dims{1, 2}}, {"to", DataType::kBool}};
  Dims axes;
  ge::DataType to = ge::DT_FLOAT;
  script = [&](const ge::Operator& op, OpRunInfoV2& run_info) {
    op.GetAttr("axes", axes);
    op.GetAttr("to", to);
    run_info.SetTilingKey(op.GetInputsSize() * 100 +
                          static_cast<uint64_t>(op.GetDynamicInputDesc("list", 1).GetShape().GetDim(0)));
  };
  EXPECT_EQ(Run().plan.tiling_key, 307U);
  EXPECT_THAT(axes, ElementsAre(1, 2));
  EXPECT_EQ(to, ge::DT_BOOL);
}

TEST_F(Legacy, ConstantsNeedADeclaredDependency) {
  script = [](const ge::Operator& op, OpRunInfoV2& run_info) {
    ge::Tensor constant;
    run_info.SetTilingKey(op.GetInputConstData("x", constant) == ge::GRAPH_SUCCESS ? *constant.GetData() : 0);
  };
  EXPECT_EQ(Run("Declared").contract_breach, "x needs a value");
  SetIntegers(X(), {9});
  EXPECT_EQ(Run("Declared").plan.tiling_key, 9U);
  EXPECT_EQ(Run("Undeclared").plan.tiling_key, 0U);
}

TEST_F(Legacy, DataIsPackedAndWorkspacesAreRounded) {
  script = [](const ge::Operator&, OpRunInfoV2& run_info) {
    run_info.SetWorkspaces({0, 1, 512, 513});
    run_info.AddTilingData(int32_t{1});
    optiling::ByteBufferPut(run_info.GetAllTilingData(), int64_t{2});
  };
  const Plan& plan = Run().plan;
  EXPECT_THAT(plan.workspaces, ElementsAre(0, 512, 512, 1024));
  EXPECT_THAT(plan.data, ElementsAre(1, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0));
  EXPECT_THAT(NamesOf(plan.layout), ElementsAre("at_0", "at_4"));
  EXPECT_EQ(std::tuple(plan.atomic, plan.cond), std::tuple(false, 0));
}

TEST_F(Legacy, WhatTheRuntimeDropsIsAFinding) {
  script = [](const ge::Operator&, OpRunInfoV2& run_info) {
    run_info.AddWorkspace(1);
    run_info.AddTilingData(std::array<int64_t, 3>{});
  };
  case_.tiling_capacity = 16;
  EXPECT_THAT(Findings(), ElementsAre("data-size error"));
  EXPECT_TRUE(outcome_.Accepted());
  EXPECT_EQ(std::tuple(outcome_.plan.data_size, outcome_.plan.workspaces.size()), std::tuple(0, 0));
  case_.tiling_capacity = 24;
  EXPECT_THAT(Findings(), ElementsAre());

  const auto with_workspaces = [&](const Dims& sizes) {
    script = [&](const ge::Operator&, OpRunInfoV2& run_info) { run_info.SetWorkspaces(sizes); };
    return Findings();
  };
  EXPECT_THAT(with_workspaces(Dims(16, 1)), ElementsAre());
  EXPECT_THAT(with_workspaces(Dims(17, 1)), ElementsAre("workspace error"));
  EXPECT_THAT(with_workspaces({-1}), ElementsAre("workspace error"));

  script = [](const ge::Operator&, OpRunInfoV2& run_info) {
    run_info.SetScheduleMode(1);
    run_info.SetLocalMemorySize(64);
  };
  EXPECT_THAT(Findings(), ElementsAre("schedule-mode warning", "local-memory warning"));
  EXPECT_EQ(outcome_.plan.schedule_mode, 0U);
}

TEST_F(Legacy, FalseFailsThePlainCallAndSendsTheFallibleOneToAicpu) {
  script = [](const ge::Operator&, OpRunInfoV2& run_info) { run_info.SetTilingKey(13); };
  EXPECT_EQ(Run().status, Status::kRejected);
  EXPECT_EQ(outcome_.plan.tiling_key, 0U);
  EXPECT_EQ(ChooseEngine(case_, outcome_, Support::kFull).engine, Engine::kNowhere);
  EXPECT_EQ(ChooseEngine(case_, outcome_, Support::kPartial).engine, Engine::kAicpu);
  case_.compile_info = "bad";
  EXPECT_EQ(ChooseEngine(case_, Run(), Support::kPartial).engine, Engine::kNowhere);
}

}  // namespace
}  // namespace tilecheck::legacy_test
