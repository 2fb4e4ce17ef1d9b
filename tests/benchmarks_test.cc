// The quicker benchmarks of docs/figures.md, at a size that shows only that they run. No time is judged.
#include "tests/cli.h"

namespace tilecheck {
namespace {

TEST(Benchmarks, ReportRatiosAndAWarmCaseAllocatesNothing) {
  const std::string headers = "-I" + BinaryPath("share/tilecheck/include").string();
  const CommandResult run = RunCommand(
      {.arguments = {BinaryPath("tests/benchmarks"), "--benchmark_format=json", "--benchmark_min_time=0.01",
                     "--benchmark_filter=Case/|Fuzzing/scale|Building|ManyCases", "--seconds=0.2", "--scale=0.001",
                     "--operator=cases/rms_norm", "--cases=cases/rms_norm/cases.json", headers},
       .folder = SourcePath("")});
  ASSERT_TRUE(run.termination.Succeeded()) << run.err;
  const Json results = ParseJson(run.out, "the results")["benchmarks"];
  EXPECT_EQ(results.size(), 6U);
  for (const Json& result : results) {
    EXPECT_THAT(result.dump(), testing::HasSubstr("_ratio"));
    if (result.at("name").get<std::string>().starts_with("InProcessCase")) {
      EXPECT_EQ(result.at("our_allocations"), 0) << result.at("name");
    }
  }
}

}  // namespace
}  // namespace tilecheck
