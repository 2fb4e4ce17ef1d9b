#include "fakers/host/graph/types.h"

#include <gtest/gtest.h>

#include "fakers/host/graph/overflow.h"
#include "fakers/host/graph/type_utils.h"

namespace ge {
namespace {

TEST(Types, SizesCountBitsBelowAByte) {
  EXPECT_EQ(GetSizeByDataType(DT_BF16), 2);
  EXPECT_EQ(GetSizeByDataType(DT_INT4), 1004);
  EXPECT_EQ(GetSizeByDataType(DT_STRING), -1);
  EXPECT_EQ(GetSizeByDataType(DT_MAX), -1);
  EXPECT_EQ(GetSizeInBytes(3, DT_INT4), 2);
  EXPECT_EQ(GetSizeInBytes(3, DT_STRING), 48);
  EXPECT_EQ(GetSizeInBytes(-1, DT_FLOAT), -1);
  EXPECT_EQ(GetSizeInBytes(INT64_MAX, DT_FLOAT), -1);
}

TEST(Types, NamesAreThoseThatCannPrints) {
  EXPECT_EQ(TypeUtils::DataTypeToSerialString(DT_BF16), "DT_BFLOAT16");
  EXPECT_EQ(TypeUtils::DataTypeToSerialString(DT_MAX), "UNDEFINED");
  EXPECT_EQ(TypeUtils::SerialStringToDataType("DT_FLOAT32"), DT_FLOAT);
  EXPECT_EQ(TypeUtils::SerialStringToDataType("float"), DT_UNDEFINED);
  EXPECT_EQ(TypeUtils::FormatToSerialString(FORMAT_HASHTABLE_LOOKUP_KEYS), "LOOKUP_KEYS");
  EXPECT_STREQ(GetFormatName(FORMAT_RESERVED), "UNKNOWN");
  EXPECT_EQ(TypeUtils::DataFormatToFormat(std::string("NHWC")), FORMAT_NHWC);
  EXPECT_EQ(TypeUtils::DataFormatToFormat(std::string("FRACTAL_Z")), FORMAT_RESERVED);
}

TEST(Types, AFormatCarriesItsSubFormatAndC0) {
  const Format grouped = TypeUtils::SerialStringToFormat("FRACTAL_Z:32");
  EXPECT_EQ(GetPrimaryFormat(grouped), FORMAT_FRACTAL_Z);
  EXPECT_EQ(TypeUtils::FormatToSerialString(grouped), "FRACTAL_Z:32");
  EXPECT_EQ(TypeUtils::SerialStringToFormat("FRACTAL_Z:x"), FORMAT_RESERVED);
  EXPECT_EQ(GetC0Value(GetFormatFromC0(grouped, 5)), 16);
  EXPECT_EQ(GetC0Value(grouped), -1);
}

TEST(AscendString, NullReadsAsEmptyButSortsFirst) {
  EXPECT_STREQ(AscendString().GetString(), "");
  EXPECT_TRUE(AscendString() < AscendString(""));
  EXPECT_TRUE(AscendString("abc", 2) == "ab");
  EXPECT_EQ(AscendString("abc").Find("c"), 2U);
}

TEST(Overflow, CompatChecksBothEnds) {
  EXPECT_TRUE(IntegerChecker<int8_t>::Compat(-128));
  EXPECT_FALSE(IntegerChecker<int8_t>::Compat(128U));
  EXPECT_FALSE(IntegerChecker<uint64_t>::Compat(-1));
}

}  // namespace
}  // namespace ge
