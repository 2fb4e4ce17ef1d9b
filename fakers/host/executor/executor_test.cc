#include "fakers/host/executor/executor.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "fakers/host/executor/test_guard.h"
#include "fakers/host/op_def/op_def.h"
#include "fakers/host/registry/registrations.h"
#include "harness/model/bind.h"
#include "harness/model/names.h"
#include "harness/profiles/load_profile.h"
#include "harness/testing/allocation_count.h"
#include "harness/testing/test_files.h"

namespace tilecheck {
namespace {

using gert::TilingContext;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

// Each test scripts the operator through these.
std::function<void(TilingContext&)> tile;
std::function<UINT32(gert::InferShapeContext&)> infer;
int parses = 0;

struct Info {
  std::string json;
};

UINT32 Tile(TilingContext* context) {
  tile(*context);
  return context->GetTilingKey() == 13 ? ge::GRAPH_FAILED : ge::GRAPH_SUCCESS;
}

UINT32 Parse(gert::TilingParseContext* context) {
  ++parses;
  context->GetCompiledInfo<Info>()->json = context->GetCompiledJson();
  return context->GetCompiledJson()[0] == '{' ? ge::GRAPH_SUCCESS : ge::GRAPH_FAILED;
}

struct Scripted : ops::OpDef {
  explicit Scripted(const char* name) : OpDef(name) {
    Input("x").DataType({ge::DT_FLOAT16, ge::DT_FLOAT});
    Input("bias").ParamType(ops::OPTIONAL).Follow("x");
    Input("axes").ParamType(ops::OPTIONAL).DataTypeList({ge::DT_INT64});
    Output("y").DataType({ge::DT_FLOAT, ge::DT_FLOAT});
    Attr("a").AttrType(ops::OPTIONAL).Int(3);
    Attr("b").AttrType(ops::OPTIONAL).ListInt({1});
  }
};
OP_ADD(Scripted);
IMPL_OP_OPTILING(Scripted).Tiling(Tile).TilingParse<Info>(Parse).TilingInputsDataDependency({2}).PrivateAttr("p",
                                                                                                             int64_t{
                                                                                                                 5});
IMPL_OP_INFERSHAPE(Scripted).InferShape([](gert::InferShapeContext* context) { return infer(*context); });

struct Strict : ops::OpDef {
  explicit Strict(const char* name) : OpDef(name) {
    Input("x").DataType({ge::DT_FLOAT16, ge::DT_FLOAT16}).ValueDepend(ops::REQUIRED);
    Output("y").DataType({ge::DT_INT8, ge::DT_BOOL});
    Attr("a").Int();
    AICore().SetTiling(Tile);
    SetInferDataType([](gert::InferDataTypeContext* context) { return context->SetOutputDataType(0, ge::DT_BOOL); });
  }
};
OP_ADD(Strict);
IMPL_OP(Strict).PrivateAttr("q");
DEVICE_IMPL_OP_OPTILING(OnDevice).Tiling(Tile);

Tensor Half(Dims shape) { return {.shape = std::move(shape), .dtype = DataType::kFloat16}; }
Case WithX(Dims shape) { return {.inputs = {{"x", {Half(std::move(shape))}}}}; }

Case WithY(Case test_case, Dims shape) {
  test_case.outputs = {{"y", {Tensor{.shape = std::move(shape)}}}};
  return test_case;
}

class ExecutorTest : public ::testing::Test {
 protected:
  ExecutorTest() {
    parses = 0;
    tile = [](TilingContext&) {};
    infer = [](gert::InferShapeContext& context) {
      *context.GetOutputShape(0) = *context.GetInputShape(0);
      return ge::GRAPH_SUCCESS;
    };
  }

  const Outcome& Run(const Case& test_case, const RunOptions& options = {}) {
    executor_->Run(Bind(test_case, executor_->Signature()), options, outcome_);
    return outcome_;
  }
  void Select(const std::string& op_type) { executor_.emplace(op_type, LoadProfile("Ascend910B1"), guard_); }

  /// "kind severity subject" of each finding.
  std::vector<std::string> Findings(const Case& test_case) {
    std::vector<std::string> found;
    for (const Finding& finding : Run(test_case).findings) {
      found.push_back(ToString(finding.kind) + " " + ToString(finding.severity) + " " + finding.subject);
    }
    return found;
  }

  TestGuard guard_;
  std::optional<Executor> executor_{std::in_place, "Scripted", LoadProfile("Ascend910B1"), guard_};
  Outcome outcome_;
};

TEST_F(ExecutorTest, RecordsEveryOutputAndForgetsItAfterwards) {
  tile = [](TilingContext& context) {
    context.SetTilingKey(static_cast<uint64_t>(context.GetOutputShape(0)->GetStorageShape().GetShapeSize()));
    context.SetBlockDim(2);
    context.SetScheduleMode(1);
    context.SetNeedAtomic(false);
    context.SetTilingCond(context.GetDeterministic());
    context.SetLocalMemorySize(64);
    context.SetAicpuBlockDim(5);
    context.SetSimtBlockDim({32});
    context.GetWorkspaceSizes(2)[1] = 9;
    *context.GetTilingData<uint16_t>() = 0x0201;
  };
  Case test_case = WithX({4, 5});
  test_case.deterministic = 1;
  const Plan plan = Run(test_case).plan;
  EXPECT_EQ(outcome_.status, Status::kAccepted);
  EXPECT_EQ(ToString(outcome_.outputs[0].tensors[0]), "float32[4, 5]");
  EXPECT_EQ(std::tuple(plan.tiling_key, plan.block_dim, plan.schedule_mode, plan.atomic, plan.cond),
            std::tuple(20, 2, 1, false, 1));
  EXPECT_EQ(std::tuple(plan.local_memory_bytes, plan.aicpu_block_dim), std::tuple(64, 5));
  EXPECT_THAT(plan.simt_block_dim, ElementsAre(32, 1, 1));
  EXPECT_THAT(plan.workspaces, ElementsAre(0, 9));
  EXPECT_THAT(plan.data, ElementsAre(1, 2));

  tile = [](TilingContext&) {};
  EXPECT_TRUE(Compare(Run(WithX({1})).plan, Plan()).empty());
}

TEST_F(ExecutorTest, UnwrittenBytesHoldTheFillByteWhateverRanBefore) {
  tile = [](TilingContext& context) { *context.GetTilingData<uint16_t>() = context.GetWorkspaceSizes(1)[0] = 0x0707; };
  Run(WithX({1}), {.decode_fields = false});
  tile = [](TilingContext& context) {
    context.GetTilingData<uint16_t>();
    context.GetWorkspaceSizes(1);
  };
  EXPECT_THAT(Run(WithX({1}), {.decode_fields = false}).plan.data, ElementsAre(0, 0));
  EXPECT_THAT(outcome_.plan.workspaces, ElementsAre(0));
  EXPECT_THAT(Run(WithX({1}), {.decode_fields = false, .fill_byte = 0xff}).plan.data, ElementsAre(0xff, 0xff));
  EXPECT_THAT(outcome_.plan.workspaces, ElementsAre(UINT64_MAX));
}

TEST_F(ExecutorTest, AClaimBeyondTheCapacityIsKept) {
  tile = [](TilingContext& context) { context.GetRawTilingData()->SetDataSize(24); };
  Case test_case = WithX({1});
  test_case.tiling_capacity = 16;
  EXPECT_EQ(Run(test_case).plan.data_size, 24U);
  EXPECT_EQ(outcome_.plan.data.size(), 16U);
}

TEST_F(ExecutorTest, ParsesOncePerCompileInfo) {
  std::string seen;
  tile = [&](TilingContext& context) { seen = context.GetCompileInfo<Info>()->json; };
  Case other = WithX({1});
  other.compile_info = R"({"a": 1})";
  for (const Case& test_case : {WithX({1}), other, WithX({2})}) Run(test_case);
  EXPECT_EQ(parses, 2);
  EXPECT_EQ(seen, "{}");
  other.compile_info = "broken";
  EXPECT_EQ(Run(other).status, Status::kRejected);
  EXPECT_EQ(outcome_.stage, Stage::kTilingParse);
}

TEST_F(ExecutorTest, PrivateAttributesFollowTheOthersAndTakeTheCasesValueOrTheDefault) {
  std::vector<int64_t> seen;
  tile = [&](TilingContext& context) { seen.push_back(*context.GetAttrs()->GetInt(2)); };
  Case test_case = WithX({1});
  Run(test_case);
  test_case.attrs = {{"p", int64_t{9}}};
  Run(test_case);
  EXPECT_THAT(seen, ElementsAre(5, 9));
}

// CANN would drop every IR attribute and let the private one move to index 0.
TEST_F(ExecutorTest, AMissingAttributeWithoutADefaultIsAnError) {
  Select("Strict");
  Case test_case = WithY(WithX({1}), {1});
  test_case.attrs = {{"q", true}};
  EXPECT_THAT(InputErrorOf([&] { Run(test_case); }), HasSubstr("attrs.a: is missing"));
  test_case.attrs = {{"a", int64_t{1}}};
  EXPECT_THAT(InputErrorOf([&] { Run(test_case); }), HasSubstr("attrs.q: is missing"));
}

TEST_F(ExecutorTest, ClassifiesInputs) {
  const auto class_of = [&](const Case& test_case) {
    return ToString(Run(test_case).input_class) + " " + outcome_.contract_breach;
  };
  EXPECT_EQ(class_of(WithX({(int64_t{1} << 31) - 1})), "legal ");
  EXPECT_EQ(class_of(WithX({int64_t{1} << 31})), "large ");
  EXPECT_EQ(class_of(WithX({3, 0})), "empty ");
  EXPECT_THAT(class_of(WithX({INT64_MAX, INT64_MAX})), HasSubstr("out-of-contract the tensors need more than"));
  EXPECT_THAT(class_of(WithX({-5})), HasSubstr("x has a negative dim"));
  Case test_case = WithX({2, 3});
  test_case.inputs[0].tensors[0].format = Format::kNCHW;
  EXPECT_THAT(class_of(test_case), HasSubstr("x has rank 2"));
  test_case.inputs[0].tensors[0].expand_dims = "1100";
  EXPECT_EQ(class_of(test_case), "legal ");
  test_case.inputs[0].tensors[0].dtype = DataType::kInt8;
  EXPECT_THAT(class_of(test_case), HasSubstr("the OpDef does not list"));
  EXPECT_EQ(class_of(WithY(WithX({}), {1})), "legal ");
  EXPECT_EQ(class_of(WithY(WithX({2}), {3})), "out-of-contract InferShape gives y the shape [2]");
  EXPECT_TRUE(outcome_.Accepted());
  EXPECT_EQ(class_of(WithY(WithX({}), {3})), "out-of-contract InferShape gives y the shape []");
  infer = [](gert::InferShapeContext&) { return ge::GRAPH_SUCCESS; };
  EXPECT_EQ(class_of(WithY(WithX({}), {3})), "legal ") << "an output that is left alone is no scalar";
}

TEST_F(ExecutorTest, InferShapeDecidesOnlyWhenOutputsAreMissing) {
  infer = [](gert::InferShapeContext&) {
    probe::Log(3, "infer.cpp", 7, "bad rank");
    return ge::GRAPH_FAILED;
  };
  EXPECT_EQ(Run(WithX({1})).status, Status::kRejected);
  EXPECT_EQ(std::tuple(outcome_.stage, outcome_.input_class),
            std::tuple(Stage::kInferShape, InputClass::kOutOfContract));
  EXPECT_EQ(outcome_.log.at(0).location, "infer.cpp:7");
  EXPECT_TRUE(Run(WithY(WithX({1}), {1})).Accepted());
  EXPECT_EQ(outcome_.contract_breach, "InferShape rejects it: bad rank");
  EXPECT_TRUE(outcome_.log.empty());

  infer = [](gert::InferShapeContext&) -> UINT32 { throw TestGuard::Crash(); };
  EXPECT_TRUE(Run(WithX({3, 4})).Accepted()) << "tiling still runs, with guessed outputs";
  EXPECT_THAT(outcome_.outputs[0].tensors[0].shape, ElementsAre(3, 4));
  EXPECT_FALSE(outcome_.findings.at(0).circumstances.Has(Circumstance::kInSecondOpinion));
  EXPECT_TRUE(Run(WithY(WithX({1}), {1})).Accepted());
  EXPECT_TRUE(outcome_.findings.at(0).circumstances.Has(Circumstance::kInSecondOpinion));
}

TEST_F(ExecutorTest, AnUnknownDimMustComeFromTheCase) {
  infer = [](gert::InferShapeContext& context) {
    *context.GetOutputShape(0) = {2, -1};
    return ge::GRAPH_SUCCESS;
  };
  EXPECT_THAT(Run(WithX({1})).incomplete, ::testing::StartsWith("outputs.y: InferShape gives [2, -1]"));
  EXPECT_EQ(Run(WithY(WithX({1}), {2, 8})).input_class, InputClass::kLegal);
  EXPECT_EQ(outcome_.incomplete, "");
}

TEST_F(ExecutorTest, InferDataTypeChoosesAmongTheColumnsAndValueDependServesSetTiling) {
  Select("Strict");
  tile = [](TilingContext& context) { context.GetInputTensor(0)->GetAddr(); };
  Case test_case = WithY(WithX({1}), {1});
  test_case.attrs = {{"a", int64_t{1}}, {"q", true}};
  SetIntegers(test_case.inputs[0].tensors[0], {1});
  EXPECT_THAT(Findings(test_case), ElementsAre());
  EXPECT_EQ(outcome_.outputs[0].tensors[0].dtype, DataType::kBool);
  test_case.outputs[0].tensors[0].dtype = DataType::kInt8;
  EXPECT_THAT(Run(test_case).contract_breach, HasSubstr("InferDataType"));
}

TEST_F(ExecutorTest, JudgesAttributeReads) {
  const auto findings_of = [&](auto read) {
    tile = [&](TilingContext& context) {
      for (int i = 0; i < 2; ++i) read(*context.GetAttrs());
    };
    return Findings(WithX({1}));
  };
  using Attrs = const gert::RuntimeAttrs&;
  EXPECT_THAT(findings_of([](Attrs attrs) {
                attrs.GetAttrPointer<uint64_t>(0);
                attrs.GetAttrPointer<gert::ContinuousVector>(1);
                attrs.GetListInt(1);
              }),
              ElementsAre());
  EXPECT_THAT(findings_of([](Attrs attrs) { attrs.GetAttrPointer<int32_t>(0); }), ElementsAre("attribute warning a"));
  EXPECT_THAT(findings_of([](Attrs attrs) { attrs.GetInt(3); }), ElementsAre("attribute warning #3"));
  EXPECT_THAT(findings_of([](Attrs attrs) { attrs.GetInt(1); }), ElementsAre("attribute error b"));
  EXPECT_THAT(findings_of([](Attrs attrs) { attrs.GetListFloat(1); }), ElementsAre("attribute error b"));
  EXPECT_THAT(findings_of([](Attrs attrs) { attrs.GetFloat(0); }), ElementsAre("attribute error a"));
  EXPECT_EQ(outcome_.findings[0].message, "attribute a has type int, but is read as a 32-bit float");
}

TEST_F(ExecutorTest, ContentsMustBeDeclaredAndGiven) {
  int64_t axis = 0;
  tile = [&](TilingContext& context) {
    if (const auto* axes = context.GetOptionalInputTensor(2)->GetData<int64_t>()) axis = *axes;
  };
  Case test_case = WithX({1});
  test_case.inputs.push_back({"axes", {{.shape = {1}, .dtype = DataType::kInt64}}});
  EXPECT_THAT(Run(test_case).contract_breach, HasSubstr("contents of axes"));
  EXPECT_THAT(executor_->InputsRead(), ElementsAre(1));
  SetIntegers(test_case.inputs[1].tensors[0], {-7});
  EXPECT_THAT(Findings(test_case), ElementsAre());
  EXPECT_EQ(axis, -7);

  tile = [](TilingContext& context) { context.GetInputTensor(0)->GetData<uint16_t>(); };
  SetIntegers(test_case.inputs[0].tensors[0], {1});
  EXPECT_THAT(Findings(test_case), ElementsAre("undeclared-data error x"));

  uint64_t& for_inference = Register("Scripted").functions.inputs_dependency;
  for_inference = 1;
  Select("Scripted");
  EXPECT_THAT(Findings(test_case), ElementsAre("undeclared-data warning x"));
  for_inference = 0;
}

TEST_F(ExecutorTest, ReportsZeroDivisorsAndUnimplementedCalls) {
  tile = [](TilingContext&) { probe::ZeroDivisor("CeilDiv"); };
  EXPECT_THAT(Findings(WithX({1})), ElementsAre("zero-divisor warning CeilDiv"));
  tile = [](TilingContext&) { probe::Unsupported("GenTiling"); };
  EXPECT_EQ(Run(WithX({1})).unsupported, "GenTiling");
  EXPECT_FALSE(outcome_.Accepted());
}

struct Split {
  uint8_t mode;
  int64_t rows[2];
};

TEST_F(ExecutorTest, NamesTheTilingData) {
  const auto fields_of = [&](auto write) {
    tile = [&](TilingContext& context) { write(context, *context.GetRawTilingData()); };
    return fmt::format("{}", fmt::join(NamesOf(Run(WithX({1})).plan.layout), " "));
  };
  using Data = gert::TilingData&;
  EXPECT_EQ(fields_of([](TilingContext& context, Data) { context.GetTilingData<Split>(); }), "mode rows");
  EXPECT_EQ(fields_of([](TilingContext&, Data data) { data << Split{} << 1.5F << Split{}; }),
            "mode rows at_24 at_28.mode at_28.rows");
  EXPECT_EQ(fields_of([](TilingContext&, Data data) { data.SetDataSize(1003); }), "words tail");
  EXPECT_EQ(outcome_.plan.layout[0].count, 125U);
  EXPECT_EQ(fields_of([](TilingContext& context, Data data) {
              context.GetTilingData<Split>();
              data.SetDataSize(16);
            }),
            "mode rows");
  EXPECT_EQ(outcome_.plan.layout[1].count, 1U);
}

TEST_F(ExecutorTest, AWarmQuickRunNeitherAllocatesNorWalksTheStack) {
  tile = [](TilingContext& context) {
    context.GetAttrs()->GetAttrPointer<int32_t>(0);
    context.GetTilingData<Split>();
    context.GetWorkspaceSizes(1);
    probe::Log(3, "some/folder/tiling.cpp", 1, "a line that is too long for a short string");
  };
  const Case bound = Bind(WithX({4, 5}), executor_->Signature());
  const auto run = [&] { executor_->Run(bound, {.decode_fields = false}, outcome_); };
  run();
  run();
  const auto before = std::pair(allocations, guard_.stack_walks);
  run();
  EXPECT_EQ(std::pair(allocations, guard_.stack_walks), before);
  EXPECT_EQ(outcome_.findings.size(), 1U);
}

TEST_F(ExecutorTest, FindsTheTilingFunctionOrSaysThatThereIsNone) {
  EXPECT_THAT(executor_->TilingLocation(), HasSubstr("executor_test.cc:"));
  EXPECT_THAT(NamesOf(executor_->Signature().attrs), ElementsAre("a", "b", "p"));
  tile = [](TilingContext& context) { context.SetTilingKey(context.GetCompileInfo() != nullptr ? 13 : 0); };
  Select("OnDevice");
  EXPECT_EQ(Run(WithY(WithX({1}), {1})).status, Status::kRejected);
  EXPECT_THAT(InputErrorOf([&] { Select("Unknown"); }),
              HasSubstr("no tiling function is registered for the operator Unknown"));
  gert::OpImplRegisterV2("DefaultImpl").Tiling(Tile);
  Select("Unknown");
  EXPECT_EQ(Run(WithY(WithX({1}), {1})).return_code, ge::GRAPH_FAILED);
  Register(kDefaultImpl) = {};
}

}  // namespace
}  // namespace tilecheck
