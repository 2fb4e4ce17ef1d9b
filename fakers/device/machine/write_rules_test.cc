#include "fakers/device/machine/write_rules.h"

#include <gtest/gtest.h>

#include <random>
#include <set>

namespace tilecheck::device {
namespace {

// The log and the rules are compared with a table that holds the writers of every byte.
TEST(WriteRules, AgreeWithAByteByByteCount) {
  constexpr int64_t kBytes = 96;
  constexpr int64_t kTolerated = 3;
  std::mt19937 random(1);
  const auto below = [&](int64_t count) { return static_cast<int64_t>(random() % static_cast<uint64_t>(count)); };
  int with_gap = 0;
  int with_overlap = 0;
  constexpr int kRounds = 2000;
  for (int round = 0; round < kRounds; ++round) {
    AccessLog log;
    std::vector<std::set<uint32_t>> writers(2 * kBytes);
    for (uint32_t core = 0; core < 3; ++core) {
      for (int64_t left = below(round % 2 == 0 ? 3 : 40); left > 0; --left) {
        const Rows rows{below(kBytes / 4) * 4, 2 + 2 * below(4), 4 * below(4), 1 + below(4)};
        log.Add(rows, {.core = core, .site = static_cast<uint32_t>(below(2))});
        for (int64_t byte = 0; byte < rows.count * rows.bytes; ++byte) {
          writers[static_cast<size_t>(rows.begin + byte / rows.bytes * rows.stride + byte % rows.bytes)].insert(core);
        }
      }
    }
    int64_t unwritten = 0;
    int64_t longest_run = 0;
    for (int64_t byte = 0, run = 0; byte < 2 * kBytes; ++byte) {
      const size_t count = writers[static_cast<size_t>(byte)].size();
      unwritten += byte < kBytes && count == 0 ? 1 : 0;
      run = count > 1 ? run + 1 : 0;
      longest_run = std::max(longest_run, run);
    }
    std::vector<LoggedSpan> spans = *log.Spans(10000);
    SortByStart(spans);
    ASSERT_EQ(FindGap(spans, kBytes).value_or(Gap{}).total_bytes, unwritten) << round;
    ASSERT_EQ(FindOverlap(spans, kTolerated).has_value(), longest_run > kTolerated) << round;
    with_gap += unwritten != 0 ? 1 : 0;
    with_overlap += longest_run > kTolerated ? 1 : 0;
  }
  for (const int count : {with_gap, with_overlap}) EXPECT_TRUE(count > 100 && count < kRounds - 100) << count;
}

TEST(WriteRules, ABarrierAnAtomicOrADoubtExcusesAnOverlap) {
  const auto overlaps = [](Author second) {
    return FindOverlap({{{0, 128}, {.core = 0}}, {{0, 128}, second}}, 32).has_value();
  };
  EXPECT_TRUE(overlaps({.core = 1}));
  EXPECT_FALSE(overlaps({.core = 0}));
  EXPECT_FALSE(overlaps({.core = 1, .barriers = 1}));
  EXPECT_FALSE(overlaps({.core = 1, .atomic = true}));
  EXPECT_FALSE(overlaps({.core = 1, .certain = false}));
}

TEST(AccessLog, JoinsTheStridedWritesOfThreadsIntoOneSpan) {
  AccessLog log;
  for (int64_t thread = 0; thread < 64; ++thread) {
    for (int64_t element = thread; element < 64000; element += 64) log.Add({.begin = 4 * element, .bytes = 4}, {});
  }
  log.Add({.begin = 0, .bytes = 4}, {.core = 1});
  const auto spans = log.Spans(2);
  ASSERT_TRUE(spans.has_value());
  EXPECT_EQ(spans->front().span, (Span{0, 4 * 64000}));
}

}  // namespace
}  // namespace tilecheck::device
