#include "harness/checks/unsigned_wrap.h"

#include <gmock/gmock.h>

namespace tilecheck {
namespace {

constexpr auto kProduct = UnsignedWrap::Operation::kProduct;
constexpr auto kSum = UnsignedWrap::Operation::kSum;

Case CaseOfShape(const Dims& shape) { return {.inputs = {{"x", {{.shape = shape}}}}}; }

TEST(UnsignedWraps, CountOnlyIfTheOperandsCanBeSizes) {
  EXPECT_TRUE(IsWrapOfSizes({kProduct, 32, 65536, 65536}, CaseOfShape({65536, 64})));
  EXPECT_TRUE(IsWrapOfSizes({kSum, 32, 4294967290, 31}, CaseOfShape({4294967290})));
  EXPECT_FALSE(IsWrapOfSizes({kProduct, 32, 3000000001, 31}, CaseOfShape({4, 64})));
  EXPECT_FALSE(IsWrapOfSizes({kProduct, 32, 1 << 30, 0x9e3779b1}, CaseOfShape({1 << 30})));
  EXPECT_FALSE(IsWrapOfSizes({kSum, 32, 1 << 30, UINT32_MAX}, CaseOfShape({1 << 30})));
  EXPECT_FALSE(IsWrapOfSizes({kSum, 64, 100, UINT64_MAX - 7}, CaseOfShape({1LL << 33})));
}

TEST(UnsignedWraps, HashesAreDeliberate) {
  const auto deliberate = [](const std::string& line) {
    return LooksDeliberate({kProduct, 32, 5, 7}, CodeOfLines({line}), {1, 1});
  };
  EXPECT_FALSE(deliberate("random_total = rows * cols;"));
  EXPECT_FALSE(deliberate("total = rows * /* up to 2^16 */ cols;"));
  EXPECT_TRUE(deliberate("h = (h ^ dim) * prime;"));
  EXPECT_TRUE(deliberate("key = key * 131 + dim;"));
  EXPECT_FALSE(deliberate("total = total * dim;  // Not a hash."));
  EXPECT_FALSE(deliberate("bytes = (bytes * 2 + 31) / 32;"));
}

TEST(UnsignedWraps, AValueThatIsOnlyLoggedReachesNoPlan) {
  const std::vector<std::string> lines{"void Tile() {",
                                       "  const uint32_t shown = rows * columns;",
                                       "  const uint32_t used =",
                                       "      rows * columns;",
                                       "  OP_LOGD(context, \"%u %u\",",
                                       "          shown, rows * columns);",
                                       "  plan->tiles = used / 8;",
                                       "}",
                                       "int shown;",
                                       "CATALOG.push_back(rows * columns);"};
  const auto only_logged = [&](uint32_t line) { return IsOnlyLogged(CodeOfLines(lines), {line, 1}); };
  EXPECT_TRUE(only_logged(2));
  EXPECT_FALSE(only_logged(4));
  EXPECT_TRUE(only_logged(6));
  EXPECT_FALSE(only_logged(7));
  EXPECT_FALSE(only_logged(10));
}

}  // namespace
}  // namespace tilecheck
