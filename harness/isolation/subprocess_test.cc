#include "harness/isolation/subprocess.h"

#include <csignal>

#include "harness/testing/test_files.h"

namespace tilecheck {
namespace {

TEST(RunCommand, KeepsOutputsAndWaysOfEndingApart) {
  const CommandResult result =
      RunCommand({.arguments = {"sh", "-c", "echo $WORD; pwd >&2; exit 3"}, .environment = {"WORD=hi"}, .folder = "/"});
  EXPECT_EQ(result.out, "hi\n");
  EXPECT_EQ(result.err, "/\n");
  EXPECT_EQ(result.termination.exit_code, 3);
  EXPECT_EQ(RunCommand({{"sh", "-c", "kill -TERM $$"}}).termination.ToString(), "was killed by SIGTERM");
  EXPECT_TRUE(RunCommand({{"sleep", "600"}}, std::chrono::milliseconds(10)).termination.timed_out);
  EXPECT_THROW(RunCommand({{"no-such-program"}}), HarnessError);
}

TEST(ShellQuote, TextStaysText) {
  const std::string text = "it's $(a) `b` \"c\"; *";
  EXPECT_EQ(RunCommand({{"sh", "-c", "printf %s " + ShellQuote(text)}}).out, text);
  EXPECT_EQ(ShellQuote("out/a.json"), "out/a.json");
}

}  // namespace
}  // namespace tilecheck
