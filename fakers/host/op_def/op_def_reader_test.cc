#include "fakers/host/op_def/op_def_reader.h"

#include "fakers/host/op_def/op_def_factory.h"
#include "fakers/host/registry/space_registry.h"
#include "harness/testing/test_files.h"

namespace tilecheck {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::vector<std::string> Columns(const ops::OpDef& definition, const std::string& family = "") {
  const OpSignature signature = OpDefReader::Signature(definition, family);
  std::vector<std::string> columns(signature.ColumnCount());
  for (size_t i = 0; i < columns.size(); ++i) columns[i] = DescribeColumn(signature, i);
  return columns;
}

TEST(OpDefReader, IndependentListsMultiplyTheParallelOnes) {
  ops::OpDef definition("Op");
  definition.Input("x").DataType({ge::DT_FLOAT, ge::DT_INT8}).Format({ge::FORMAT_ND, ge::FORMAT_NCHW});
  definition.Input("i")
      .DataTypeList({ge::DT_INT32, ge::DT_INT64})
      .FormatList({ge::FORMAT_NCHW})
      .ValueDepend(ops::REQUIRED);
  definition.Input("s").Scalar().To("x");
  definition.Output("y").Follow("x");
  definition.Output("j").Follow("i", ops::FollowType::DTYPE);
  EXPECT_THAT(
      Columns(definition),
      ElementsAre("x=float32 i=int32 s=float32 y=float32 j=int32", "x=float32 i=int64 s=float32 y=float32 j=int64",
                  "x=int8/NCHW i=int32 s=int8 y=int8/NCHW j=int32", "x=int8/NCHW i=int64 s=int8 y=int8/NCHW j=int64"));
  const OpSignature signature = OpDefReader::Signature(definition, "");
  EXPECT_TRUE(signature.inputs[1].value_depend);
  EXPECT_TRUE(signature.inputs[2].scalar);
}

TEST(OpDefReader, ListsOfUnequalLengthGiveNoColumns) {
  ops::OpDef definition("Op");
  definition.Input("x").DataType({ge::DT_FLOAT, ge::DT_INT8});
  definition.Output("y").DataType({ge::DT_FLOAT});
  EXPECT_THAT(Columns(definition), ElementsAre());
}

TEST(OpDefReader, AChipsConfigOverridesPortsByName) {
  ops::OpDef definition("Op");
  definition.Input("x").DataType({ge::DT_FLOAT});
  definition.Output("y").DataType({ge::DT_FLOAT});
  ops::OpAICoreConfig config;
  config.ExtendCfgInfo("opFile.value", "op_apt").Input("x").ParamType(ops::DYNAMIC).DataType({ge::DT_BF16});
  definition.AICore().AddConfig("ascend910b").AddConfig("ascend950", config);
  EXPECT_THAT(Columns(definition, "ascend910b"), ElementsAre("x=float32 y=float32"));
  EXPECT_THAT(Columns(definition, "ascend950"), ElementsAre("x=bfloat16 y=float32"));
  const OpSignature signature = OpDefReader::Signature(definition, "ascend950");
  EXPECT_THAT(signature.chips, ElementsAre("ascend910b", "ascend950"));
  EXPECT_EQ(signature.kernel_file, "op_apt");
  EXPECT_EQ(signature.inputs[0].presence, Presence::kDynamic);
}

TEST(OpDefReader, OnlyARequiredAttributeWithoutAValueLacksADefault) {
  ops::OpDef definition("Op");
  definition.Attr("a").AttrType(ops::REQUIRED).Int();
  definition.Attr("b").AttrType(ops::OPTIONAL).Float();
  definition.Attr("c").AttrType(ops::OPTIONAL).ListInt({1, 2});
  const auto attrs = OpDefReader::Signature(definition, "").attrs;
  EXPECT_EQ(attrs[0].type, AttrType::kInt);
  EXPECT_FALSE(attrs[0].default_value);
  EXPECT_EQ(attrs[1].default_value, AttrValue(0.0F));
  EXPECT_EQ(attrs[2].default_value, AttrValue(Dims{1, 2}));
}

UINT32 Tile(gert::TilingContext*) { return 1; }
UINT32 Infer(gert::InferShapeContext*) { return 2; }

struct Added : ops::OpDef {
  explicit Added(const char* name) : OpDef(name) { AICore().SetTiling(Tile).AddConfig("ascend910b"); }
};
OP_ADD(Added);
IMPL_OP(Added).InferShape(Infer);
IMPL_OP(Added).InferShape(nullptr).InputsDataDependency({1});
REGISTER_OP_AICORE_CONFIG(Added, ascend950, [] { return ops::OpAICoreConfig(); });

TEST(OpAdd, RegistrationsMergeAndEveryRegistrySeesThem) {
  const auto* functions = gert::OpImplSpaceRegistryV2().GetOpImpl("Added");
  ASSERT_NE(functions, nullptr);
  EXPECT_EQ(functions->tiling, &Tile);
  EXPECT_NE(functions->tiling_parse, nullptr);
  EXPECT_EQ(functions->infer_shape, &Infer);
  EXPECT_TRUE(functions->IsInputDataDependency(1));
  EXPECT_THAT(FindRegistration("Added")->tiling_location, HasSubstr("op_def_reader_test.cc:"));
  EXPECT_THAT(OpDefReader::Signature(*FindOpDef("Added"), "").chips, ElementsAre("ascend910b", "ascend950"));
  EXPECT_EQ(gert::DefaultOpImplSpaceRegistryV2::GetInstance().GetSpaceRegistry()->GetOpImpl("Other"), nullptr);
}

}  // namespace
}  // namespace tilecheck
