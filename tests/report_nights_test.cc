// The reports of a campaign over several nights, with the page in a real browser. The operators are the fake backend's.
#include "tests/browser.h"
#include "tools/app/campaign.h"
#include "tools/app/fake_project.h"
#include "tools/report/renderers.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

class ReportNights : public FakeProject {
 protected:
  void SetUp() override {
    FakeProject::SetUp();
    backend_.kernel = [](const Case&, Outcome&) {};
    WriteCases("ops/first/cases.json", {8, 13, 77});
  }

  // The operators always refuse a length of 13.
  void Plant(int64_t bad_length) {
    PlantBugAt(bad_length);
    backend_.tiling = [planted = backend_.tiling](const Target& target, const Case& call) {
      return LengthOf(call) == 13 ? Outcome{.status = Status::kRejected} : planted(target, call);
    };
  }

  // Keeps the night's page as NAME.html.
  RunReport Night(const std::string& name, const std::string& baseline = "", uint64_t jobs = 1) {
    RunReport report = RunCampaign({.spec = {.jobs = jobs},
                                    .paths = {At("ops")},
                                    .out = At("out"),
                                    .baseline = baseline,
                                    .time = Seconds(1),
                                    .lines = Lines::kNotCounted},
                                   backend_);
    fs::copy_file(At("out/report.html"), At(name + ".html"));
    return report;
  }

  // The fake backend counts no lines, so these are put into what the last night has saved.
  void PretendThatLinesWereCounted() const {
    const fs::path state = fs::directory_iterator(At("out/operators"))->path() / "Ascend910B1/state.json";
    Json json = ReadJsonFile(state);
    json["reach"]["tiling_keys"] = {1, 2};
    json["reach"]["sources"].push_back(
        {{"file", At("ops/first/op_host/First_tiling.cpp")}, {"covered", 9}, {"uncovered", {6}}});
    WriteFileAtomically(state, FormatJson(json));
  }
};

TEST_F(ReportNights, AFindingIsNewThenFixedThenBackAndABrokenBuildShowsNoOldFigures) {
  Plant(77);
  const RunReport first = Night("found", "", 3);
  ASSERT_GT(first.operators.at(0).searches.at(0).history.size(), 1) << "the night must have several slices";
  Plant(0);
  Night("fixed");
  Plant(77);
  Night("back");
  PretendThatLinesWereCounted();
  backend_.unbuildable_chip = "Ascend910B1";
  const RunReport broken = Night("broken");

  Json said = Browse(project_.Path(), R"js(
      for (const night of ["found", "fixed", "back", "broken"]) {
        await visit(night + ".html#op-First-Ascend910B1");
        say(night, [texts("h1")[0], row("First").Status, ...all(".finding .tag").map((tag) => tag.textContent)]);
        say(night + " rejections", texts(".rejections :is(caption, td)"));
      }
      const figures = row("First");
      say("figures", ["Exact runs", "Lines covered", "Keys reached", "Accepted", "Cases fuzzed"].map((name) => figures[name]));
      say("kernel", figures.Kernel);
      say("marks", all(".uncovered").length);
      say("top", texts(".totals")[0]);)js");
  EXPECT_EQ(said["found"], Texts({"FAILED: 1 new bug", "new findings", "bug", "new"}));
  EXPECT_EQ(said["fixed"], Texts({"PASSED", "clean", "fixed"}));
  EXPECT_EQ(said["back"], said["found"]);
  EXPECT_EQ(said["broken"], Texts({"INCOMPLETE: 1 known bug; 1 operator not tested", "incomplete", "bug", "known",
                                   "not tried in this run"}));
  EXPECT_EQ(said["figures"], Texts({"-", "-", "-", "-", "-"}));
  EXPECT_EQ(said["kernel"], "not checked the operator could not be tested");
  EXPECT_EQ(said["marks"], 0);
  EXPECT_EQ(said["broken rejections"], Texts({}));
  EXPECT_THAT(said["top"], Not(HasSubstr("lines covered")));
  const Json target = Json::parse(FormatReportJson(broken))["targets"][0];
  EXPECT_EQ(target["status"], "incomplete");
  EXPECT_EQ(target["total_lines"], 0);

  const FuzzCounts counts = first.operators[0].searches[0].fuzzing.counts;
  const std::string rejected = std::to_string(counts.executions - counts.accepted);
  EXPECT_EQ(said["found rejections"],
            Texts({"Why " + rejected + " cases were not accepted", rejected, "not accepted"}));
}

TEST_F(ReportNights, ABaselinedFindingIsToldFromAKnownOneInEveryReport) {
  AddOperator("ops/second", "Second");
  WriteCases("ops/second/cases.json", {8, 77});
  Plant(77);
  Night("first");
  const SelectedOperator first = SelectTypes({.folder = At("ops/first")}).operators[0];
  const Baseline taken = CheckOperator(first, {.update = true, .update_baseline = true}, backend_).baseline.value();
  const RunReport report = Night("second", project_.Write("known.json", FormatBaseline(taken)));

  EXPECT_THAT(ReadFile(At("out/summary.md")),
              AllOf(HasSubstr("(baselined) in ` First `"), HasSubstr("(known) in ` Second `")));
  EXPECT_THAT(ReadFile(At("out/junit.xml")),
              AllOf(HasSubstr("First: baselined error"), HasSubstr("Second: known error")));
  const Json sarif = ReadJsonFile(At("out/findings.sarif"))["runs"][0]["results"];
  EXPECT_THAT(sarif.at(0)["message"]["text"].get<std::string>(),
              AllOf(HasSubstr("Second"), Not(HasSubstr("baselined"))));
  EXPECT_THAT(sarif.at(1)["message"]["text"], HasSubstr("(baselined)"));
  EXPECT_THAT(FormatReportText(report), AllOf(HasSubstr("Second: known error: division-by-zero (bug) at "),
                                              Not(HasSubstr("First: known")), HasSubstr("2 known (1 baselined)")));
  const Json json = Json::parse(FormatReportJson(report));
  ASSERT_EQ(json["findings"].size(), 2);
  for (const Json& finding : json["findings"]) EXPECT_EQ(finding["baselined"], finding["op"] == "First");
  Json said = Browse(project_.Path(), R"js(
      for (const standing of ["known", "baselined"]) {
        await visit("second.html?standing=" + standing);
        say(standing, [...shown(".finding").map((card) => card.dataset.operator), ...texts(".finding .tag")]);
      }
      say("headline", texts("h1")[0]);)js");
  EXPECT_EQ(said["known"], Texts({"Second", "bug", "known"}));
  EXPECT_EQ(said["baselined"], Texts({"First", "bug", "baselined"}));
  EXPECT_EQ(said["headline"], "FAILED: 1 known bug");
}

}  // namespace
}  // namespace tilecheck
