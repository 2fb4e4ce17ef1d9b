#include "harness/model/fill.h"

#include <gmock/gmock.h>

#include <numeric>
#include <set>

#include "harness/model/random.h"

namespace tilecheck {
namespace {

using enum Fill::Kind;

Tensor FilledVector(int64_t length, Fill fill) { return {.shape = {length}, .dtype = DataType::kInt64, .fill = fill}; }

TEST(FillTest, EverySeedKeepsTheRule) {
  Random random(1);
  for (uint64_t seed = 0; seed < 400; ++seed) {
    const int64_t count = random.Between(1, 40);
    const int64_t low = random.Between(0, 3);
    const int64_t high = count * (low + 1) + random.OneOf<int64_t>({low, 7, 1000, INT64_MAX / 2});
    const auto elements = [&](Fill::Kind kind, int64_t length) {
      return FilledElements(FilledVector(length, {kind, low, high, seed}), 99);
    };
    const Dims counts = elements(kCounts, count);
    ASSERT_GE(std::ranges::min(counts), low);
    Dims sums(counts.size());
    std::partial_sum(counts.begin(), counts.end(), sums.begin());
    ASSERT_EQ(sums.back(), high);
    ASSERT_EQ(elements(kEnds, count), sums);
    sums.insert(sums.begin(), 0);
    ASSERT_EQ(elements(kOffsets, count + 1), sums);
    const Dims distinct = elements(kDistinct, count);
    ASSERT_EQ(std::ssize(std::set(distinct.begin(), distinct.end())), count);
    for (const Dims& within : {distinct, elements(kRange, count)}) {
      ASSERT_THAT(within, testing::Each(testing::AllOf(testing::Ge(low), testing::Le(high))));
    }
  }
}

// Saved findings replay only as long as these stay.
TEST(FillTest, ASeedAlwaysGivesTheSameElements) {
  EXPECT_EQ(ToString(FilledVector(5, {kOffsets, 0, 100, 3})), "int64[5] {0, 42, 66, 83, 100}");
  EXPECT_EQ(ToString(FilledVector(5, {kRange, -1, 100, 3})), "int64[5] {100, -1, 65, 81, 35}");
  EXPECT_EQ(ToString(FilledVector(5, {kDistinct, 0, 100, 3})), "int64[5] {100, 49, 99, 48, 98}");
}

TEST(FillTest, AHugeTensorTakesNoMemory) {
  EXPECT_EQ(FilledElements(FilledVector(int64_t{1} << 40, {kCounts, 0, int64_t{3} << 40, 0}), 2), (Dims{3, 3}));
}

TEST(FillTest, ARuleThatCannotBeKeptSaysWhy) {
  EXPECT_EQ(WhyFillDoesNotFit(FilledVector(9, {kDistinct, 0, 7})), "9 distinct elements do not fit from 0 to 7");
  EXPECT_EQ(WhyFillDoesNotFit(FilledVector(4, {kOffsets, 3, 8})), "3 pieces of at least 3 cannot add up to 8");
  EXPECT_EQ(WhyFillDoesNotFit({.shape = {1}, .dtype = DataType::kInt8, .fill = Fill{kRange, 0, 128}}),
            "int8 does not hold every number from 0 to 128");
}

}  // namespace
}  // namespace tilecheck
