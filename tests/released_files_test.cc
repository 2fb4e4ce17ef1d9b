// Projects whose goldens, baselines, findings and campaigns were written by earlier releases, at another path.
//
// That of a7f1755 has an operator that divides by zero in a helper, sets a block dim of 0 for one of its own cases, and
// breaks its property.
#include "tests/cli.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::UnorderedElementsAre;

class ReleasedFiles : public testing::Test {
 protected:
  void SetUp() override {
    fs::copy(SourcePath("tests/fixtures/formats/v1/project"), project_.Path(), fs::copy_options::recursive);
    project_.Write("ops/split/properties.cpp", ReadFile(project_.Path() / "properties.txt"));
    WriteTiling("");
  }

  void WriteTiling(const std::string& one_more_line) const {
    std::string source = ReadFile(project_.Path() / "tiling.txt");
    project_.Write("ops/split/op_host/tiling.cpp", source.insert(source.find("// One more line."), one_more_line));
  }

  static std::vector<std::string> Standings(const Json& findings) {
    std::vector<std::string> standings;
    for (const Json& finding : findings) {
      if (finding["gates"] == true)
        standings.push_back(finding["standing"].get<std::string>() + " " + finding["kind"].get<std::string>());
    }
    return standings;
  }

  static auto AllKnown() { return UnorderedElementsAre("known division-by-zero", "known block-dim", "known property"); }

  CliResult Check() const {
    return Tilecheck({"check", "ops", "--fuzz-runs", "3000", "--baseline", "known.json", "--json"}, project_.Path());
  }

  ScratchFolder project_;
};

TEST_F(ReleasedFiles, TheBaselineCoversItsBugsAndNoNewCaller) {
  CliResult result = Check();
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(Standings(result.AsJson()["operators"][0]["findings"]), AllKnown());

  WriteTiling("if (length == 512) Share(1, length - 512);");
  result = Check();
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(Standings(result.AsJson()["operators"][0]["findings"]),
              ElementsAre("new division-by-zero", testing::_, testing::_, testing::_));
}

TEST_F(ReleasedFiles, TheCampaignGoesOnAndItsFindingsReplay) {
  size_t replayed = 0;
  for (const fs::path& file : fs::recursive_directory_iterator(project_.Path() / "nightly")) {
    if (file.parent_path().parent_path().filename() != "findings") continue;
    const CliResult replay = Tilecheck({"replay", file, "--json"}, project_.Path());
    const Json report = replay.AsJson();
    EXPECT_EQ(report["reproduced"], true) << file;
    EXPECT_EQ(replay.status, report["findings"][0]["verdict"] == "warning" ? 0 : 1) << file;
    ++replayed;
  }
  EXPECT_GE(replayed, 3);
  const CliResult result = Tilecheck(
      {"campaign", "ops", "--time", "0.5", "--no-coverage", "--out", "nightly", "--baseline", "known.json", "--json"},
      project_.Path());
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_EQ(result.AsJson()["run"], 2);
  EXPECT_THAT(Standings(result.AsJson()["findings"]), AllKnown());
}

// That of 9f1013f has the manual's add_custom, whose kernel leaves a gap.
TEST(ReleasedKernelFiles, TheBaselineTheCampaignTheCorpusAndTheFindingsStillWork) {
  const ScratchFolder project;
  fs::copy(SourcePath("tests/fixtures/formats/v1/kernel_project"), project.Path(), fs::copy_options::recursive);
  fs::create_directory(project.Path() / "ops");
  fs::copy(SourcePath("docs/examples/add_custom"), project.Path() / "ops/add", fs::copy_options::recursive);
  const auto run = [&](const std::vector<std::string>& arguments) { return Tilecheck(arguments, project.Path()); };

  EXPECT_EQ(run({"check", "ops"}).status, 1);
  const CliResult checked = run({"check", "ops", "--fuzz-runs", "300", "--baseline", "known.json"});
  EXPECT_EQ(checked.status, 0) << checked.All();

  const CliResult replayed = run({"replay", "found/findings/kernel-unwritten-d3313dae.json", "--json"});
  EXPECT_EQ(replayed.status, 1);
  EXPECT_EQ(replayed.AsJson()["findings"][0]["verdict"], "bug");
  const Json fuzzed = run({"fuzz", "ops/add", "--runs", "50", "--no-seeds", "--out", "found", "--json"}).AsJson();
  EXPECT_EQ(fuzzed["chips"][0]["seeds"], 14);

  const CliResult night = run(
      {"campaign", "ops", "--time", "0.5", "--no-coverage", "--out", "nightly", "--baseline", "known.json", "--json"});
  EXPECT_EQ(night.status, 0) << night.All();
  EXPECT_EQ(night.AsJson()["run"], 2);
  EXPECT_EQ(night.AsJson()["findings"][0]["standing"], "known");
}

}  // namespace
}  // namespace tilecheck
