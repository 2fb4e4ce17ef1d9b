#include "fakers/device/machine/range_map.h"

#include <gtest/gtest.h>

#include <random>

namespace tilecheck::device {
namespace {

TEST(RangeMap, AgreesWithAnArrayAndJoinsEqualNeighbours) {
  constexpr int64_t kBytes = 40;
  std::mt19937 random(1);
  RangeMap<int> map;
  std::vector<int> array(kBytes + 2);
  for (int round = 0; round < 3000; ++round) {
    const auto begin = static_cast<int64_t>(1 + random() % kBytes);
    const int64_t end = std::min(begin + static_cast<int64_t>(random() % 9), kBytes + 1);
    const auto value = static_cast<int>(random() % 3);
    map.Assign({begin, end}, value);
    std::fill(array.begin() + begin, array.begin() + end, value);

    std::vector<int> listed;
    map.ForEach({0, kBytes + 2},
                [&](Span span, int each) { listed.insert(listed.end(), static_cast<size_t>(span.Size()), each); });
    ASSERT_EQ(listed, array) << round;
    ASSERT_EQ(map.RangeCount(), std::unique(listed.begin(), listed.end()) - listed.begin()) << round;
  }
}

}  // namespace
}  // namespace tilecheck::device
