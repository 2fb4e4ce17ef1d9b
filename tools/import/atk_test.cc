#include <fmt/format.h>
#include <gmock/gmock.h>

#include "harness/files/python_json.h"
#include "harness/testing/test_files.h"
#include "tools/import/import.h"

namespace tilecheck {
namespace {

OpSignature LossGradSignature() {
  const std::vector<DataType> floats = {DataType::kFloat16, DataType::kFloat32};
  const std::vector<DataType> indexes(2, DataType::kInt32);
  const std::vector<Format> nd(2, Format::kND);
  return {
      .type = "MyLossGradV2",
      .inputs =
          {{.name = "predict", .dtypes = floats, .formats = nd},
           {.name = "label", .dtypes = floats, .formats = nd},
           {.name = "dout", .dtypes = floats, .formats = nd},
           {.name = "weight", .presence = Presence::kOptional, .dtypes = floats, .formats = nd},
           {.name = "axes", .presence = Presence::kOptional, .dtypes = indexes, .formats = nd, .value_depend = true}},
      .outputs = {{.name = "y", .dtypes = floats, .formats = nd}},
      .attrs = {{"reduction", AttrType::kString, std::string("mean")}, {"sigma", AttrType::kFloat, 2.0F}},
      .has_op_def = true,
      .has_infer_shape = true};
}

std::string AtkTensor(const std::string& name, int size, const std::string& range = "[-Infinity, 1]") {
  return fmt::format(R"({{"name": "{}", "type": "tensor", "dtype": "fp16", "shape": [{}], "range_values": {}}})", name,
                     size, range);
}

Imported ImportAtkCall(const std::string& arguments, const OpSignature& signature = LossGradSignature()) {
  const ScratchFolder scratch;
  const std::string text =
      fmt::format(R"([{{"id": 7, "aclnn_name": "aclnnMyLossBackward", "inputs": [{}]}}])", arguments);
  return ImportFile(scratch.Write("atk.json", text), signature);
}

const std::string kLossTensors = AtkTensor("gradOutput", 3) + "," + AtkTensor("self", 1) + "," + AtkTensor("target", 2);

TEST(Atk, ArgumentsGoByTheirMeaningAndNotByTheirPlace) {
  const Imported imported = ImportAtkCall(kLossTensors + "," + AtkTensor("weightOptional", 1, R"("default")") + R"(,
      [{"name": "dim", "type": "attrs", "dtype": "int", "range_values": 0},
       {"name": "dim", "type": "attrs", "dtype": "int", "range_values": [-1]}],
      {"name": "reduction", "type": "attr", "dtype": "int", "range_values": 2},)" +
                                          AtkTensor("out", 1));
  ASSERT_EQ(imported.cases.size(), 1U);
  const Case& made = imported.cases[0];
  EXPECT_FALSE(made.generated);
  EXPECT_EQ(made.name, "aclnnMyLossBackward_7");
  EXPECT_THAT(ToString(made), testing::StartsWith("predict=float16[1] label=float16[2] dout=float16[3] axes=int32[2]"));
  EXPECT_THAT(IntegersOf(made.inputs[4].tensors.at(0)), testing::ElementsAre(0, -1));
  EXPECT_THAT(made.attrs, testing::ElementsAre(Attribute{"reduction", std::string("sum")}));
}

TEST(Atk, ARangeGivesTheDefaultOrTheValueNearestToOne) {
  for (const auto& [range, sigma] : {std::pair("[0, 5]", 2.0F), {"[3.5, 5]", 3.5F}, {R"({"mean": [-9, -4]})", -4.0F}}) {
    const Imported imported = ImportAtkCall(fmt::format(
        R"({}, {{"name": "b", "type": "scalar", "dtype": "fp32", "range_values": {}}})", kLossTensors, range));
    EXPECT_THAT(imported.cases.at(0).attrs, testing::ElementsAre(Attribute{"sigma", sigma}));
    EXPECT_EQ(imported.notes.at(0).text, "\"b\" is taken for sigma by its place");
    EXPECT_TRUE(imported.cases.at(0).generated) << "a guess vouches for nothing";
  }
}

TEST(Atk, ACaseThatCannotBeUsedNamesTheCause) {
  EXPECT_THAT(ImportAtkCall(AtkTensor("self", 1) + "," + AtkTensor("target", 1)).skipped.at(0).text,
              testing::StartsWith("no argument of aclnnMyLossBackward stands for the input dout"));
  EXPECT_THAT(ImportAtkCall(R"({"type": "tensor", "dtype": "fp61", "shape": [1]})").skipped.at(0).text,
              testing::HasSubstr("inputs[0].dtype: unknown dtype"));
}

TEST(PythonJson, TakesTheWordsForWhatJsonLacksOnlyOutsideStrings) {
  EXPECT_EQ(CompactJson(ParsePythonJson(R"([Infinity, -Infinity, NaN, "a\" NaN"])", "text")),
            R"(["inf", "-inf", "nan", "a\" NaN"])");
}

}  // namespace
}  // namespace tilecheck
