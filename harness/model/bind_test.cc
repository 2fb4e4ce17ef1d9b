#include "harness/model/bind.h"

#include "harness/model/names.h"
#include "harness/testing/test_files.h"

namespace tilecheck {
namespace {

using testing::ElementsAre;
using testing::StartsWith;

const Tensor kHalf{.shape = {2, 3, 4, 5}, .dtype = DataType::kFloat16};

OpSignature Signature() {
  return {.type = "Op",
          .inputs = {{"x", Presence::kRequired, {DataType::kFloat16}, {Format::kNHWC}},
                     {"bias", Presence::kOptional},
                     {"list", Presence::kDynamic}},
          .outputs = {{"y", Presence::kDynamic}},
          .attrs = {{"axis", AttrType::kInt},
                    {"scale", AttrType::kFloat, 0.5F},
                    {"hidden", AttrType::kInt, int64_t{5}, true}},
          .has_op_def = true,
          .has_infer_shape = true};
}

Case Valid() { return {.inputs = {{"list", {kHalf, kHalf}, true}, {"x", {kHalf}}}, .attrs = {{"axis", int64_t{1}}}}; }

TEST(Bind, OrdersPortsAndFillsDefaults) {
  const Case bound = Bind(Valid(), Signature());
  EXPECT_THAT(NamesOf(bound.inputs), ElementsAre("x", "bias", "list"));
  EXPECT_TRUE(bound.inputs[1].tensors.empty());
  EXPECT_EQ(bound.inputs[0].tensors[0].format, Format::kNHWC);
  EXPECT_EQ(bound.inputs[2].tensors[0].format, Format::kND);
  EXPECT_THAT(bound.attrs,
              ElementsAre(Attribute{"axis", int64_t{1}}, Attribute{"scale", 0.5F}, Attribute{"hidden", int64_t{5}}));
  EXPECT_EQ(bound.outputs[0].tensors.size(), 2U);
  EXPECT_EQ(Bind(bound, Signature()), bound);
}

TEST(Bind, TakesTensorsByPositionAndAnIntegerForAFloat) {
  const Case bound =
      Bind({.inputs = {{"", {kHalf}}}, .attrs = {{"scale", int64_t{2}}, {"axis", int64_t{0}}}}, Signature());
  EXPECT_EQ(bound.inputs[0].name, "x");
  EXPECT_EQ(bound.attrs[1].value, AttrValue(2.0F));
}

TEST(Bind, TakesAWholeFloatForAnIntegerUnlessItMayBeRounded) {
  const auto bound = [](const AttrValue& value, AttrType type) {
    return Bind({.outputs = {{}}, .attrs = {{"a", value}}}, {.attrs = {{"a", type}}}).attrs.at(0).value;
  };
  EXPECT_EQ(bound(-2.0F, AttrType::kInt), AttrValue(int64_t{-2}));
  EXPECT_EQ(bound(std::vector{1.0F, 3.0F}, AttrType::kListInt), AttrValue(Dims{1, 3}));
  EXPECT_THROW(bound(16777216.0F, AttrType::kInt), InputError);
  EXPECT_THROW(bound(std::vector{1.0F, 0.5F}, AttrType::kListInt), InputError);
}

TEST(Bind, NamesTheFieldThatIsWrong) {
  const auto error = [](auto change) {
    Case test_case = Valid();
    change(test_case);
    return InputErrorOf([&] { Bind(test_case, Signature()); });
  };
  EXPECT_EQ(error([](Case& c) { c.inputs[0].name = "lisst"; }),
            R"(inputs.lisst: unknown input "lisst" (did you mean "list"?))");
  EXPECT_THAT(error([](Case& c) { c.inputs.pop_back(); }), StartsWith("inputs.x: is required"));
  EXPECT_THAT(error([](Case& c) { c.inputs[0].name = "bias"; }), StartsWith("inputs.bias: is not dynamic"));
  EXPECT_THAT(error([](Case& c) { c.attrs.clear(); }), StartsWith("attrs.axis: is missing"));
  EXPECT_THAT(error([](Case& c) { c.attrs[0].name = "size"; }), StartsWith("attrs.size: unknown attribute"));
  EXPECT_EQ(error([](Case& c) { c.attrs[0].value = 2.5F; }), "attrs.axis: expected int, found float 2.5");
}

TEST(Bind, AsksForOutputsWhenNothingInfersThem) {
  OpSignature signature = Signature();
  signature.has_infer_shape = false;
  EXPECT_THAT(InputErrorOf([&] { Bind(Valid(), signature); }), StartsWith("outputs.y: the operator has no InferShape"));
}

}  // namespace
}  // namespace tilecheck
