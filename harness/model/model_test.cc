#include <cmath>

#include "harness/model/binary_codec.h"
#include "harness/model/half_float.h"
#include "harness/model/names.h"
#include "harness/model/outcome.h"
#include "harness/testing/test_files.h"

namespace tilecheck {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;

TEST(DataType, AcceptsTheSpellingsThatPeopleUse) {
  for (const char* name : {"float16", "DT_FLOAT16", "fp16", "half", "Float16", "ge::DT_FLOAT16"})
    EXPECT_EQ(ParseDataType(name), DataType::kFloat16) << name;
  EXPECT_EQ(ParseDataType("float"), DataType::kFloat32);
  EXPECT_EQ(ParseDataType("bf16"), DataType::kBfloat16);
  EXPECT_EQ(ParseFormat("format_nchw"), Format::kNCHW);
  EXPECT_EQ(InputErrorOf([] { ParseDataType("flaot16"); }), R"(unknown dtype "flaot16" (did you mean "float16"?))");
}

TEST(Names, ListsTheKnownNamesWhenNoneIsClose) {
  EXPECT_THAT(UnknownName("input", "weights", {"x", "y"}), HasSubstr("known: x, y"));
}

TEST(HalfFloat, EveryFiniteValueSurvivesARoundTrip) {
  for (uint32_t bits = 0; bits <= 0xffff; ++bits) {
    const float value = HalfToFloat(static_cast<uint16_t>(bits));
    if (!std::isnan(value)) ASSERT_EQ(FloatToHalf(value), bits);
  }
}

TEST(HalfFloat, RoundsTiesToEven) {
  EXPECT_EQ(HalfToFloat(FloatToHalf(2049)), 2048);
  EXPECT_EQ(HalfToFloat(FloatToHalf(2051)), 2052);
  EXPECT_EQ(HalfToFloat(FloatToHalf(65520)), INFINITY);
  EXPECT_EQ(Bfloat16ToFloat(FloatToBfloat16(257)), 256);
}

TEST(Tensor, SizesAreChecked) {
  EXPECT_EQ(ElementCount({}), 1);
  EXPECT_EQ(ElementCount({1LL << 40, 1LL << 40}), std::nullopt);
  EXPECT_EQ(ElementCount({1LL << 40, 1LL << 40, 0}), 0);
  EXPECT_EQ(ElementCount({-1}), std::nullopt);
  EXPECT_EQ(ByteSize({.shape = {3}, .dtype = DataType::kInt4}), 2);
}

Plan PlanWith(Bytes data) {
  return {.data = std::move(data),
          .data_size = 8,
          .layout = {{.name = "flag", .type = DataType::kInt8, .offset = 0, .bit_offset = 1, .bit_size = 3},
                     {.name = "sizes", .type = DataType::kInt16, .offset = 4, .count = 2, .is_array = true}}};
}

TEST(Plan, ComparisonNamesTheElementAndIgnoresPadding) {
  const Plan before = PlanWith({0b1110, 0, 0, 0, 1, 0, 0xff, 0xff});
  EXPECT_THAT(DecodeFields(before)[0].values, ElementsAre(Number(int64_t{-1})));
  EXPECT_THAT(Compare(before, PlanWith({0b1111, 9, 9, 9, 1, 0, 0xff, 0xff})), testing::IsEmpty());
  const auto differences = Compare(before, PlanWith({0b1110, 0, 0, 0, 1, 0, 7, 0}));
  ASSERT_THAT(differences, ElementsAre(Field(&Difference::field, "fields.sizes[1]")));
  EXPECT_EQ(differences[0].before, "-1");
  EXPECT_EQ(differences[0].after, "7");
}

TEST(BinaryCodec, OverwritesWhatTheTargetHeldAndRefusesShortInput) {
  const Case small{.name = "a", .inputs = {{"x", {{.shape = {2}}}}}, .attrs = {{"p", std::vector<bool>{true, false}}}};
  Case reused{.inputs = {{"q", {{.origin_shape = Dims{1}, .value = Bytes{1}}, {}}}, {}}, .attrs = {{"r", 2.5F}}};
  const std::string bytes = Encode(small);
  DecodeInto(bytes, reused);
  EXPECT_EQ(reused, small);
  for (size_t size = 0; size < bytes.size(); ++size) EXPECT_THROW(Decode<Case>(bytes.substr(0, size)), HarnessError);
}

}  // namespace
}  // namespace tilecheck
