// The `import` command.
#include "tests/transcripts.h"

namespace tilecheck {
namespace {

using testing::HasSubstr;

constexpr const char* kTable = "docs/examples/slice_ttk.csv";

TEST(Import, TheDocsExamplesRun) { EXPECT_EQ(CheckTranscripts("docs/import.md"), 2); }

TEST(Import, WritesCasesThatRunOnTheChosenChip) {
  const ScratchFolder folder;
  const std::string out = folder.Path() / "cases.json";
  const Json report = Tilecheck({"import", kTable, "--op", "cases/slice", "--out", out, "--profile",
                                 "Ascend910B1:vector_cores=4", "--json"})
                          .AsJson();
  EXPECT_EQ(report["imported"], 2);
  EXPECT_EQ(report["skipped"][0]["line"], 5);
  const Json result = Tilecheck({"run", "cases/slice", "--cases", out, "--json"}).AsJson()["results"][0];
  EXPECT_EQ(result["fields"]["first_element"], 2560);
  EXPECT_EQ(result["block_dim"], 4);
}

TEST(Import, TakesTheChipFromTheTablesFolder) {
  const ScratchFolder folder;
  const std::string table = folder.Write("arch35/t.csv", "input_shapes,input_dtypes\n\"((8, 9),)\",float16\n");
  const Json report =
      Tilecheck({"import", table, "--op", "cases/reduce_sum", "--out", folder.Path() / "o.json", "--json"}).AsJson();
  EXPECT_THAT(report["profile"].get<std::string>(), HasSubstr("Ascend950"));
  EXPECT_EQ(ReadJsonFile(folder.Path() / "o.json")["cases"][0]["profile"], report["profile"]);
}

TEST(Import, LosesNothingThatTheOutputHeld) {
  const ScratchFolder folder;
  const std::string own = ReadFile(SourcePath("cases/slice/cases.json"));
  const std::string out = folder.Write("cases.json", own);
  std::vector<std::string> arguments = {"import", kTable, "--op", "cases/slice", "--out", out};
  EXPECT_EQ(Tilecheck(arguments).status, 0);
  EXPECT_EQ(ReadJsonFile(out)["cases"].size(), Json::parse(own)["cases"].size() + 2);

  const std::string both = ReadFile(out);
  EXPECT_THAT(Tilecheck(arguments).err, HasSubstr("--overwrite"));
  arguments.emplace_back("--overwrite");
  std::vector<std::string> unusable = arguments;
  unusable[1] = folder.Write("bad.csv", "input_shapes\n(\n");
  const CliResult refused = Tilecheck(unusable);
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.out, HasSubstr("line 2"));
  EXPECT_EQ(ReadFile(out), both);

  EXPECT_EQ(Tilecheck(arguments).status, 0);
  EXPECT_EQ(ReadJsonFile(out)["cases"].size(), 2);
}

}  // namespace
}  // namespace tilecheck
