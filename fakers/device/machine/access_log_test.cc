#include "fakers/device/machine/access_log.h"

#include <gtest/gtest.h>

#include <random>
#include <set>

namespace tilecheck::device {
namespace {

void InsertBytes(Span span, std::set<int64_t>& bytes) {
  for (int64_t byte = span.begin; byte < span.end; ++byte) bytes.insert(byte);
}

TEST(Pattern, AsASetItHasTheSameBytes) {
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    Pattern pattern(100, 1 + random() % 4);
    for (int level = 0; level < 3; ++level) pattern.Repeat(1 + random() % 3, static_cast<int64_t>(random() % 17) - 4);
    std::set<int64_t> by_rows;
    std::set<int64_t> as_set;
    for (int64_t row = 0; row < pattern.RowCount(); ++row) InsertBytes(pattern.Row(row), by_rows);
    pattern.ForEachSpan([&](Span span) { InsertBytes(span, as_set); });
    ASSERT_EQ(by_rows, as_set) << round;
    ASSERT_EQ(pattern.Hull(), (Span{*by_rows.begin(), *by_rows.rbegin() + 1})) << round;
  }
}

TEST(AccessLog, ItsSpansAndItsUnionHaveTheBytesThatWereAdded) {
  std::mt19937 random(1);
  const auto below = [&](int64_t count) { return static_cast<int64_t>(random() % static_cast<uint64_t>(count)); };
  for (int round = 0; round < 500; ++round) {
    AccessLog log;
    std::set<int64_t> added;
    for (int64_t left = 1 + below(12); left > 0; --left) {
      const Rows rows{below(24) * 4, 2 + 2 * below(4), 4 * below(4), 1 + below(4)};
      log.Add(rows, {.moment = {.core = static_cast<uint32_t>(below(2))}, .site = static_cast<uint32_t>(below(2))});
      for (int64_t row = 0; row < rows.count; ++row) {
        InsertBytes({rows.begin + row * rows.stride, rows.begin + row * rows.stride + rows.bytes}, added);
      }
    }
    std::set<int64_t> in_spans;
    std::set<int64_t> in_union;
    const std::vector<LoggedSpan> spans = *log.Spans();
    const std::vector<Span> joined = *log.Union();
    for (const LoggedSpan& logged : spans) InsertBytes(logged.span, in_spans);
    for (const Span span : joined) InsertBytes(span, in_union);
    ASSERT_EQ(in_spans, added) << round;
    ASSERT_EQ(in_union, added) << round;
  }
}

TEST(AccessLog, JoinsTheColumnsOfCoresHoweverManyRowsTheyHave) {
  constexpr int64_t kRows = int64_t{1} << 30;
  AccessLog log;
  for (uint32_t core = 0; core < 4; ++core) log.Add({core * 64, 64, 256, kRows}, {.moment = {.core = core}});
  EXPECT_FALSE(log.Spans().has_value());
  EXPECT_EQ(log.Union(), (std::vector<Span>{{0, 256 * kRows}}));
}

TEST(AccessLog, JoinsTheStridedWritesOfThreadsIntoOneSpan) {
  AccessLog log;
  for (int64_t thread = 0; thread < 64; ++thread) {
    for (int64_t element = thread; element < 64000; element += 64) log.Add({.begin = 4 * element, .bytes = 4}, {});
  }
  log.Add({.begin = 0, .bytes = 4}, {.moment = {.core = 1}});
  EXPECT_EQ(log.Outlines().size(), 2U);
}

}  // namespace
}  // namespace tilecheck::device
