#include "fakers/host/tiling_data/tiling_def.h"

#include <gmock/gmock.h>

#include "fakers/host/testing/probe_transcript.h"

namespace optiling {
namespace {

using testing::ElementsAre;

// clang-format off
BEGIN_TILING_DATA_DEF(Split)
TILING_DATA_FIELD_DEF(int32_t, tail)
END_TILING_DATA_DEF

BEGIN_TILING_DATA_DEF(Whole)
TILING_DATA_FIELD_DEF(uint8_t, mode)
TILING_DATA_FIELD_DEF_ARR(int32_t, 2, dims)
TILING_DATA_FIELD_DEF_STRUCT(Split, split)
TILING_DATA_FIELD_DEF(float, scale)
END_TILING_DATA_DEF
REGISTER_TILING_DATA_CLASS(Sample, Whole)
// clang-format on

static_assert(sizeof(TilingDef) == 216 && sizeof(Split) == 216 + 32);

TEST(TilingDef, AlignsFieldsAndNamesThem) {
  std::array<int32_t, 9> buffer{};
  buffer.fill(-1);
  tilecheck::ProbeTranscript transcript(buffer.data());
  Whole data;
  const int32_t dims[] = {4, 5};
  data.set_mode(3);
  data.set_dims(dims);
  data.split.set_tail(6);
  data.set_scale(2);
  data.SaveToBuffer(buffer.data(), sizeof buffer);
  EXPECT_EQ(data.GetDataSize(), 32);
  EXPECT_EQ(data.split.get_tail(), 6);
  EXPECT_THAT(buffer, ElementsAre(3, 4, 5, 0, 6, 0, 0x40000000, 0, -1));
  EXPECT_THAT(transcript.lines, ElementsAre("uint8 mode[0] at 0", "int32 dims[2] at 4", "int32 split.tail[0] at 16",
                                            "float32 scale[0] at 24"));
}

TEST(TilingDef, WritesInPlaceAfterSetDataPtr) {
  std::array<int32_t, 8> buffer{};
  tilecheck::ProbeTranscript transcript(buffer.data());
  Whole data(buffer.data());
  data.split.set_tail(6);
  data.get_dims()[1] = 5;
  EXPECT_THAT(buffer, ElementsAre(0, 0, 5, 0, 6, 0, 0, 0));
  EXPECT_EQ(transcript.lines.size(), 4);
}

TEST(TilingDef, SaysWhenItDoesNotFit) {
  uint8_t buffer[16];
  tilecheck::ProbeTranscript transcript;
  auto& factory = CTilingDataClassFactory::GetInstance();
  factory.CreateTilingDataInstance("Sample")->SaveToBuffer(buffer, sizeof buffer);
  EXPECT_THAT(transcript.lines, ElementsAre("error: Whole has 32 bytes, which SaveToBuffer cannot put in 16"));
  EXPECT_EQ(factory.CreateTilingDataInstance("Other"), nullptr);
}

}  // namespace
}  // namespace optiling
