#include "fakers/host/field_names/struct_layouts.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "fakers/host/probe/probe.h"

namespace tilecheck {
namespace {

using testing::ElementsAre;

enum class Mode : int16_t { kFast };
struct Row {
  int32_t x;
  bool last;
};
struct Header {
  [[maybe_unused]] static constexpr int kVersion = 1;
  uint64_t total;
};
struct Everything : Header {  // NOLINT(bugprone-tagged-union-member-count): `mode` is no tag.
  Row split;
  Row rows[2];
  float grid[2][3];
  std::array<uint16_t, 3> steps;
  Mode mode;
  union {
    double scale;
    int8_t small;
  };
  uint32_t low : 3;
  int32_t high : 11;
};

struct InnerTiling {
  uint8_t bytes[1001];
};
struct OuterTiling {
  InnerTiling inner;
};
struct FirstTiling {
  uint8_t bytes[1003];
};
struct SecondTiling {
  int8_t bytes[1003];
};
struct TilingClass {
  void* pointers[126];
};
[[gnu::used]] const std::tuple<OuterTiling, FirstTiling, SecondTiling, TilingClass> kInDebugInformation{};

std::vector<std::string> Describe(const std::vector<FieldLayout>* fields) {
  std::vector<std::string> lines;
  if (fields == nullptr) return {"unknown"};
  for (const FieldLayout& field : *fields) {
    lines.push_back(fmt::format("{} {} {}", field.offset, ToString(field.type), field.name));
    if (field.is_array) lines.back() += fmt::format(" x{}", field.count);
    if (field.bit_size != 0) lines.back() += fmt::format(" bits {}+{}", field.bit_offset, field.bit_size);
  }
  return lines;
}

TEST(StructLayouts, FlattensEveryKindOfMember) {
  static_assert(sizeof(Everything) == 80);
  EXPECT_THAT(Describe(FieldsOfMarker(&probe::type_marker<Everything>)),
              ElementsAre("0 uint64 total", "8 int32 split.x", "12 bool split.last", "16 int32 rows[0].x",
                          "20 bool rows[0].last", "24 int32 rows[1].x", "28 bool rows[1].last", "32 float32 grid[0] x3",
                          "44 float32 grid[1] x3", "56 uint16 steps x3", "62 int16 mode", "64 float64 scale",
                          "64 int8 small", "72 uint32 low bits 0+3", "72 int32 high bits 3+11"));
  EXPECT_THAT(Describe(FieldsOfMarker(&probe::type_marker<const int64_t>)), ElementsAre("0 int64 value"));
  EXPECT_EQ(FieldsOfMarker(&kInDebugInformation), nullptr);
}

TEST(StructLayouts, GuessesFromASizeOnlyWhenOneStructFits) {
  EXPECT_THAT(Describe(FieldsOfSize(1001)), ElementsAre("0 uint8 inner.bytes x1001"));
  EXPECT_EQ(FieldsOfSize(1003), nullptr);
  EXPECT_EQ(FieldsOfSize(sizeof(TilingClass)), nullptr);
  EXPECT_EQ(FieldsOfSize(1005), nullptr);
}

}  // namespace
}  // namespace tilecheck
