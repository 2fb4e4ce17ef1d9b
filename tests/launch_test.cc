// The `buckets`, `launch` and `ext-info` commands.
#include "tests/transcripts.h"

namespace tilecheck {
namespace {

using testing::HasSubstr;

TEST(Buckets, TheDocsExampleRuns) { EXPECT_EQ(CheckTranscripts("docs/buckets.md"), 1); }

TEST(Buckets, ReplaysAFolderUnderAnotherRule) {
  const ScratchFolder corpus;
  for (const char* name : {"a.json", "b.json"})
    corpus.Write(name, ReadFile(SourcePath("docs/examples/sum_lengths.json")));
  const Json report =
      Tilecheck({"buckets", "cases/reduce_sum", "--cases", corpus.Path(), "--rule", "unbounded", "--json"}).AsJson();
  EXPECT_EQ(report["binaries"], 2);
  EXPECT_EQ(report["hits"], 12);
  EXPECT_EQ(report["misses"], 2);
  EXPECT_EQ(report["buckets"][0]["inputs"], Json::parse(R"([{"shape": [-1], "ranges": [[0, -1]]}])"));
  EXPECT_EQ(report["buckets"][0]["tiling_keys"], Json::parse("[1, 2]"));
}

TEST(Buckets, RefusesAnUnknownRuleAndAnEmptyFolder) {
  const ScratchFolder empty;
  EXPECT_EQ(Tilecheck({"buckets", "cases/reduce_sum", "--rule", "wide"}).status, 2);
  EXPECT_THAT(Tilecheck({"buckets", "cases/reduce_sum", "--cases", empty.Path()}).err, HasSubstr("holds no case file"));
}

TEST(Launch, TheDocsExamplesRun) { EXPECT_EQ(CheckTranscripts("docs/launch.md"), 2); }

TEST(Launch, PlansEveryCaseOfLowRankButFallsBackOnlyIfDeclared) {
  const Json report =
      Tilecheck({"launch", "cases/slice", "--cases", "docs/examples/slice_ranks.json", "--json"}).AsJson();
  const Json& results = report["results"];
  EXPECT_EQ(results[0]["engine"], "aicore");
  EXPECT_EQ(results[1]["engine"], "nowhere");
  EXPECT_EQ(results[1]["address_table_bytes"], 192);
  EXPECT_TRUE(results[2]["ext_info_hex"].is_null());
  EXPECT_DOUBLE_EQ(report["shares"]["nowhere"].get<double>(), 2.0 / 3);

  const ScratchFolder folder;
  const std::string hex = results[0]["ext_info_hex"];
  const Json blob = Tilecheck({"ext-info", folder.Write("good.hex", hex), "--hex", "--inputs", "3", "--json"}).AsJson();
  EXPECT_EQ(blob["records"][2]["tensors"], Json::parse(R"([{"shape": [2, 2], "dtype": "float16"}])"));
  const CliResult stray = Tilecheck({"ext-info", folder.Write("stray.hex", hex + "000000"), "--hex"});
  EXPECT_EQ(stray.status, 2);
  EXPECT_THAT(stray.err, HasSubstr("stray.hex: offset 300: 3 stray bytes"));
  EXPECT_THAT(Tilecheck({"ext-info", folder.Path() / "good.hex"}).err, HasSubstr("give --hex"));
}

}  // namespace
}  // namespace tilecheck
