#include "fakers/host/securec/securec.h"

#include <gmock/gmock.h>

#include "fakers/host/testing/probe_transcript.h"

namespace tilecheck {
namespace {

TEST(Securec, ClearsTheTargetOfACopyThatFails) {
  char text[] = "abcdefg";
  EXPECT_EQ(memcpy_s(text, 2, "xyz", 3), ERANGE_AND_RESET);
  EXPECT_EQ(std::string(text, 3), std::string("\0\0c", 3));
  EXPECT_EQ(memcpy_s(text, 4, text + 2, 4), EOVERLAP_AND_RESET);
  EXPECT_EQ(memmove_s(text, 4, text + 4, 4), EOK);
  EXPECT_STREQ(text, "efg");
  EXPECT_EQ(memcpy_s(text, 0, "x", 1), ERANGE);
  EXPECT_EQ(memset_s(nullptr, 1, 0, 1), EINVAL);
  EXPECT_EQ(memset_s(text, 2, '-', 3), ERANGE_AND_RESET);
  EXPECT_STREQ(text, "--g");
}

TEST(Securec, KeepsStringsWithinTheirBuffer) {
  char text[6] = "";
  EXPECT_EQ(strcpy_s(text, sizeof text, "abc"), EOK);
  EXPECT_EQ(strncat_s(text, sizeof text, "defgh", 2), EOK);
  EXPECT_STREQ(text, "abcde");
  EXPECT_EQ(strcat_s(text, sizeof text, "f"), ERANGE_AND_RESET);
  EXPECT_EQ(sprintf_s(text, sizeof text, "%d", 12345), 5);
  EXPECT_EQ(snprintf_s(text, sizeof text, 3, "%d", 98765), -1);
  EXPECT_STREQ(text, "987");
  EXPECT_EQ(sprintf_s(text, sizeof text, "%d", 123456), -1);
  EXPECT_STREQ(text, "");
}

TEST(Securec, ReportsAStructThatIsCopiedWhole) {
  struct Pair {
    int32_t first, second;
  } const pair{1, 2};
  int32_t buffer[4] = {};
  ProbeTranscript transcript(buffer);
  EXPECT_EQ(memcpy_s(buffer + 1, 12, &pair, sizeof pair), EOK);
  EXPECT_EQ(memcpy_s(buffer + 3, 4, &pair.first, 4), EOK);
  EXPECT_THAT(buffer, testing::ElementsAre(0, 1, 2, 1));
  EXPECT_THAT(transcript.lines, testing::ElementsAre("struct of 8 at 4"));
}

}  // namespace
}  // namespace tilecheck
