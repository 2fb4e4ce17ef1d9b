#include <gmock/gmock.h>

#include "fakers/host/operator/graph.h"
#include "fakers/host/operator/operator_reg.h"
#include "fakers/host/testing/probe_transcript.h"

namespace ge {
namespace {

using testing::ElementsAre;

// clang-format off
REG_OP(Const).OUTPUT(y, TensorType::ALL()).ATTR(value, Tensor, Tensor()).OP_END_FACTORY_REG(Const)
REG_OP(Sample)
    .INPUT(x, TensorType({DT_FLOAT, DT_INT32}))
    .OPTIONAL_INPUT(bias, "T")
    .DYNAMIC_INPUT(rest, "T")
    .OUTPUT(y, "T")
    .ATTR(axes, ListInt, {0, 1})
    .ATTR(mode, String, "same")
    .REQUIRED_ATTR(scale, Float)
    .DATATYPE(T, TensorType::ALL())
    .OP_END_FACTORY_REG(Sample)
    // clang-format on

    TEST(Operator, HoldsDescriptionsAndConstants) {
  const TensorDesc desc(Shape({2, 3}), FORMAT_NCHW, DT_INT32);
  op::Const constant;
  constant.set_attr_value(Tensor(desc, {1, 2})).UpdateOutputDesc("y", desc);
  op::Sample node("node");
  node.set_input_x(constant).create_dynamic_input_rest(2).update_dynamic_input_desc_rest(1, desc);

  const Operator& seen = node;
  EXPECT_EQ(seen.GetOpType(), "Sample");
  EXPECT_EQ(seen.GetInputsSize(), 3);
  EXPECT_EQ(seen.GetDynamicInputNum("rest"), 2);
  EXPECT_THAT(seen.GetInputDesc(0).GetShape().GetDims(), ElementsAre(2, 3));
  EXPECT_EQ(seen.GetInputDesc("rest1").GetShape().GetShapeSize(), 6);
  TensorDesc bias;
  EXPECT_EQ(seen.TryGetInputDesc("bias", bias), GRAPH_FAILED);
  Tensor value;
  EXPECT_EQ(seen.GetInputConstData("rest0", value), GRAPH_FAILED);
  ASSERT_EQ(seen.GetInputConstData("x", value), GRAPH_SUCCESS);
  EXPECT_EQ(value.GetData()[1], 2);
  EXPECT_EQ(Graph().AddNodeByOp(node).GetInputConstData(0, value), GRAPH_SUCCESS);
  EXPECT_EQ(Graph().AddNodeByOp(node).GetInputConstData(9, value), GRAPH_FAILED);
}

TEST(Operator, ConvertsAttributesWithinTheirKind) {
  op::Sample node;
  float scale = 0;
  EXPECT_EQ(node.GetAttr("scale", scale), GRAPH_FAILED);
  node.SetAttr("scale", 0.5)
      .SetAttr("names", std::vector<AscendString>{"a"})
      .SetAttr("pad", "none")
      .SetAttr("on", true);
  std::vector<int32_t> axes;
  AscendString mode;
  EXPECT_EQ(node.GetAttr("axes", axes) | node.GetAttr("mode", mode), GRAPH_SUCCESS);
  EXPECT_THAT(axes, ElementsAre(0, 1));
  EXPECT_STREQ(mode.GetString(), "same");
  EXPECT_EQ(node.get_attr_scale(), 0.5F);
  EXPECT_EQ(node.GetAttr("axes", scale), GRAPH_FAILED);
  EXPECT_EQ(node.GetAllAttrNamesAndTypes(), (std::map<std::string, std::string>{{"axes", "VT_LIST_INT"},
                                                                                {"mode", "VT_STRING"},
                                                                                {"names", "VT_LIST_STRING"},
                                                                                {"on", "VT_BOOL"},
                                                                                {"pad", "VT_STRING"},
                                                                                {"scale", "VT_FLOAT"}}));
}

TEST(Operator, FailsLoudlyBeyondOneNode) {
  const tilecheck::ProbeTranscript transcript;
  EXPECT_THROW(op::Sample().InferShapeAndType(), std::logic_error);
}

}  // namespace
}  // namespace ge
