#include "tools/report/countdown.h"

#include <gmock/gmock.h>

namespace tilecheck {
namespace {

TEST(Countdown, GivesTheCountAndTheTimeLeft) {
  using std::chrono::seconds;
  EXPECT_EQ(FormatCountdown(0, 4, "built", seconds(9)), "0 of 4 built");
  EXPECT_EQ(FormatCountdown(1, 4, "built", seconds(9)), "1 of 4 built, about 27 s left");
  EXPECT_EQ(FormatCountdown(10, 100, "built", seconds(20)), "10 of 100 built, about 3 min left");
  EXPECT_EQ(FormatCountdown(1, 1001, "built", seconds(9)), "1 of 1001 built, about 2.5 h left");
  EXPECT_EQ(Countdown(4, "built").At(4), "");
  EXPECT_EQ(Countdown(1, "built").At(0), "");
}

}  // namespace
}  // namespace tilecheck
