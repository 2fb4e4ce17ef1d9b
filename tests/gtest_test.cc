// `tilecheck gtest` on tests/fixtures/repo.
#include "harness/files/case_file.h"
#include "harness/model/names.h"
#include "tests/transcripts.h"

namespace tilecheck {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

constexpr const char* kCopyRows = "tests/fixtures/repo/rows/copy_rows";

std::map<std::string, std::string> ByName(const Json& items, const std::string& key) {
  std::map<std::string, std::string> values;
  for (const Json& item : items) values[item.at("name")] = item.at(key);
  return values;
}

TEST(Gtest, RunsEveryDialectOnItsChip) {
  const CliResult result = Tilecheck({"gtest", kCopyRows, "--json"});
  EXPECT_EQ(result.status, 0) << result.All();
  const Json report = result.AsJson();
  EXPECT_EQ(report["passed"], 6);
  EXPECT_THAT(
      ByName(report["operators"][0]["tests"], "chip"),
      ElementsAre(Pair("Direct.RejectsNoRows", "ascend910b"), Pair("Direct.Splits", "ascend910b"),
                  Pair("File/Csv.Row/0", "ascend950"), Pair("File/Csv.Row/1", "ascend950"),
                  Pair("Para.AgreesWithThePlatform", "ascend950"), Pair("Para.InventsItsCompileInfo", "ascend950")));
}

TEST(Gtest, KeepsToOneChipAndToAFilter) {
  const CliResult one_chip = Tilecheck({"gtest", kCopyRows, "--profile", "910b", "--json"});
  EXPECT_EQ(one_chip.status, 1);
  EXPECT_EQ(one_chip.AsJson()["tests"], 4);
  EXPECT_EQ(one_chip.AsJson()["failed"], 2);
  EXPECT_THAT(Tilecheck({"gtest", kCopyRows, "--filter", "Para.*", "--drop-in"}).out, HasSubstr("2 of 2 tests passed"));
  EXPECT_EQ(Tilecheck({"gtest", kCopyRows, "--filter", "Nothing"}).status, 2);
  EXPECT_THAT(Tilecheck({"gtest", "cases/concat"}).err, HasSubstr("no tiling tests"));
}

TEST(Gtest, SurvivesBrokenOperatorsAndTests) {
  const ScratchFolder scratch;
  const std::string junit = scratch.Path() / "tests.xml";
  const CliResult result = Tilecheck({"gtest", "tests/fixtures/repo", "--timeout", "0.3", "--junit", junit, "--json"});
  EXPECT_EQ(result.status, 3) << result.All();
  const Json report = result.AsJson();
  EXPECT_EQ(report["built"], 2);
  EXPECT_EQ(report["passed"], 7);
  const Json& twin = report["operators"][0]["tests"];
  EXPECT_THAT(ByName(twin, "status"),
              ElementsAre(Pair("Twin.Crashes", "crashed"), Pair("Twin.Fails", "failed"), Pair("Twin.Hangs", "timeout"),
                          Pair("Twin.HasItsOwnTiling", "passed")));
  EXPECT_THAT(ByName(twin, "message")["Twin.Fails"], HasSubstr("x has no rows"));
  const Json& error = report["operators"][2]["build_errors"][0];
  EXPECT_EQ(error["cause"], "missing header tiling/tiling_api.h");
  EXPECT_THAT(error["message"].get<std::string>(), HasSubstr("--with"));
  EXPECT_EQ(report["causes"].size(), 4U);
  EXPECT_THAT(ReadFile(junit), HasSubstr("&lt;rows&gt; &amp;"));
}

TEST(Gtest, TakesAlgorithmLibrariesFromWithTrees) {
  EXPECT_EQ(CheckTranscripts("docs/existing-tests.md"), 1U);
  const CliResult headers_only =
      Tilecheck({"gtest", "tests/fixtures/repo/rows/sort_rows", "--with", "tests/fixtures/sdk/include"});
  EXPECT_THAT(headers_only.out, HasSubstr("missing symbol AscendC::PlanMerge"));
}

TEST(Gtest, RecordsCasesThatRunAndKeepsThoseOfTheFile) {
  const ScratchFolder scratch;
  const std::string file = scratch.Write("rows.json", R"({"version": 1, "op": "CopyRows", "cases": [{"name": "mine",
    "inputs": {"x": {"shape": [1], "dtype": "float32"}}, "outputs": {"y": {"shape": [1], "dtype": "float32"}}}]})");
  const Json recorded =
      Tilecheck({"gtest", kCopyRows, "--record", file, "--json"}).AsJson()["operators"][0]["recorded"][0];
  EXPECT_EQ(recorded["cases"], 6);
  EXPECT_THAT(ByName(recorded["differing"], "message"),
              ElementsAre(Pair("Para.InventsItsCompileInfo", HasSubstr("block_dim: 4 -> 64"))));
  const CaseFile cases = ReadCaseFile(file);
  ASSERT_EQ(cases.cases.size(), 7U);
  EXPECT_THAT(ToString(*FindNamed(cases.cases, "Direct.Splits")), HasSubstr("x=float32[100, 8] repeats=3"));

  const Json run = Tilecheck({"run", kCopyRows, "--cases", file, "--json"}).AsJson();
  std::map<std::string, Json> results;
  for (const Json& each : run["results"]) results[each.at("name")] = each;
  EXPECT_EQ(results["Direct.Splits"]["tiling_key"], 22);
  EXPECT_EQ(results["Direct.Splits"]["block_dim"], 8);
  EXPECT_EQ(results["Direct.RejectsNoRows"]["status"], "rejected");
  EXPECT_EQ(results["File/Csv.Row/1"]["tiling_key"], 35);

  const std::string other = R"({"version": 1, "op": "Other", "cases": []})";
  EXPECT_EQ(Tilecheck({"gtest", kCopyRows, "--record", scratch.Write("other.json", other)}).status, 2);
  EXPECT_EQ(ReadFile(scratch.Path() / "other.json"), other);
}

TEST(Gtest, CountsTheLinesThatRan) {
  const auto shared_source = [](const std::string& filter) {
    const Json report =
        Tilecheck({"gtest", kCopyRows, "--profile", "910b", "--filter", filter, "--coverage", "--json"}).AsJson();
    return report["operators"][0]["coverage"][0];
  };
  const Json both = shared_source("Direct.*");
  EXPECT_EQ(both["file"], "tests/fixtures/repo/common/src/op_host/row_split.cpp");
  EXPECT_EQ(both["lines_hit"], both["lines"]);
  EXPECT_EQ(shared_source("Direct.Splits")["lines_hit"], both["lines"].get<int>() - 2);
}

}  // namespace
}  // namespace tilecheck
