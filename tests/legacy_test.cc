#include "tests/transcripts.h"

namespace tilecheck {
namespace {

using ::testing::HasSubstr;

TEST(LegacyTiling, TheDocsExampleRuns) {
  EXPECT_THAT(ReadFile(SourcePath("docs/legacy.md")),
              HasSubstr(ReadFile(SourcePath("docs/examples/legacy_softmax.json"))));
  EXPECT_EQ(CheckTranscripts("docs/legacy.md"), 1);
}

TEST(LegacyTiling, FuzzFindsAndShrinksAPlantedBug) {
  const ScratchFolder out;
  const CliResult fuzz = Tilecheck({"fuzz", "tests/fixtures/legacy_rows", "--profile", "Ascend910B1", "--runs", "3000",
                                    "--seed", "1", "--out", out.Path(), "--json"});
  EXPECT_EQ(fuzz.status, 1);
  const Json finding = fuzz.AsJson().at("findings").at(0);
  EXPECT_EQ(finding.at("kind"), "division-by-zero");
  EXPECT_THAT(finding.at("location").get<std::string>(), HasSubstr("legacy_rows.cpp:17"));

  // The smallest input that fails is one row of 4097.
  const std::string file = finding.at("file");
  const Json shape = ParseJson(ReadFile(file), file).at("cases").at(0).at("inputs").at("x").at("shape");
  EXPECT_EQ(shape.at(0), 1);
  EXPECT_THAT(shape.at(1).get<int64_t>(), ::testing::AllOf(::testing::Gt(4096), ::testing::Lt(2 * 4096)));
  EXPECT_EQ(Tilecheck({"replay", file}).status, 1);
}

TEST(LegacyTiling, DiffComparesAModernPortWithItsOriginal) {
  const CliResult diff = Tilecheck({"diff", "tests/fixtures/legacy_rows", "tests/fixtures/ported_rows", "--cases",
                                    "tests/fixtures/legacy_rows/cases.json", "--runs", "200", "--seed", "1"});
  EXPECT_EQ(diff.status, 1) << diff.All();
  EXPECT_THAT(diff.out, HasSubstr("0 -> 1")) << "the port rounds a part of a tile up";
}

TEST(LegacyTiling, OneKeyWithTwoCompileInfosIsAWarning) {
  const ScratchFolder scratch;
  Json file = ParseJson(ReadFile(SourcePath("docs/examples/legacy_softmax.json")), "the example");
  Json other = file["cases"][0];
  other["name"] = "few_cores";
  other["compile_info"]["core_num"] = 2;
  file["cases"].push_back(other);
  WriteFileAtomically(scratch.Path() / "cases.json", file.dump());
  const CliResult check = Tilecheck({"check", "cases/legacy_softmax", "--cases", scratch.Path() / "cases.json",
                                     "--golden", scratch.Path() / "golden", "--update"});
  EXPECT_EQ(check.status, 0) << check.All();
  EXPECT_THAT(check.All(), HasSubstr("\"softmax_48_cores\" stands for two JSON texts"));
}

}  // namespace
}  // namespace tilecheck
