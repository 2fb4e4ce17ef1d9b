// `fuzz`, `check`, `campaign` and `diff` start from the same seeds, and `replay` finds again what they saved.
#include "tools/app/campaign.h"
#include "tools/app/diff.h"
#include "tools/app/fake_project.h"
#include "tools/app/fuzz.h"
#include "tools/app/replay.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

class Searches : public FakeProject {
 protected:
  RunReport FuzzFirst(RunSpec spec = {}) {
    spec.folder = At("ops/first");
    return Fuzz({.spec = spec, .out = At("out"), .budget = {.runs = 10}}, backend_);
  }

  std::vector<int64_t> LatestSeeds() const {
    std::vector<int64_t> lengths;
    for (const Case& seed : backend_.searches.back().seeds) lengths.push_back(LengthOf(seed));
    return lengths;
  }

  std::string SavedFinding(const RunSpec& spec = {}) {
    WriteCases("ops/first/cases.json", {8, 77});
    PlantBugAt(77);
    return FuzzFirst(spec).AllFindings().at(0).finding.file;
  }
};

TEST_F(Searches, EveryCommandTakesTheGivenSeedsAndTheOperatorsOwn) {
  WriteCases("ops/first/cases.json", {8});
  const RunSpec spec{.folder = At("ops/first"), .cases = {WriteCases("given.json", {5})}};
  FuzzFirst(spec);
  EXPECT_THAT(LatestSeeds(), ElementsAre(5, 8));
  backend_.searches.clear();
  CheckOperator(SelectTypes(spec).operators[0], {.fuzzing = {.runs = 10}}, backend_);
  EXPECT_THAT(LatestSeeds(), ElementsAre(5, 8));
  backend_.searches.clear();
  const TargetState target{.op = "First",
                           .spec = Overridden(spec, {.no_seeds = true}),
                           .profile = ChooseChips(OperatorFiles(spec)).chips[0]};
  CampaignFuzzer(Lines::kNotCounted, backend_).fuzz(target, {Seconds(1)});
  EXPECT_THAT(LatestSeeds(), ElementsAre(5));
}

TEST_F(Searches, TheStoredCorpusRunsFirstAndABadSeedIsAnError) {
  FuzzFirst({.cases = {WriteCases("given.json", {5})}});
  FuzzFirst({.cases = {WriteCases("given.json", {6})}});
  EXPECT_THAT(LatestSeeds(), ElementsAre(5, 6));
  project_.Write("ops/first/cases.json",
                 R"({"version": 1, "cases": [{"name": "typo", "inputs": {"z": {"dtype": "float16", "shape": [1]}}}]})");
  EXPECT_THAT(InputErrorOf([&] { FuzzFirst(); }), HasSubstr("typo"));
}

TEST_F(Searches, FuzzIsIncompleteIfNothingWasAcceptedOrATypeWithCasesIsLeftOut) {
  EXPECT_EQ(FuzzFirst().ExitStatus(), RunStatus::kIncomplete);
  WriteCases("ops/first/cases.json", {8});
  AddOperator("ops/first", "Other");
  EXPECT_THAT(Gaps(FuzzFirst().AllUntested()), ElementsAre("operator Other"));
  WriteCases("ops/first/other_cases.json", {8}, R"("op": "Other", )");
  EXPECT_EQ(FuzzFirst().ExitStatus(), RunStatus::kIncomplete);
  EXPECT_EQ(FuzzFirst({.op_type = "Other"}).ExitStatus(), RunStatus::kClean);
}

TEST_F(Searches, ACampaignFuzzesEveryTypeAndListsAChipWithoutTiling) {
  AddOperator("ops/first", "First", 2);
  AddOperator("ops/first", "Other");
  WriteCases("ops/first/cases.json", {8, 77});
  WriteCases("ops/first/other_cases.json", {8}, R"("op": "Other", )");
  PlantBugAt(77);
  backend_.family_without_tiling = "ascend310p";
  const RunReport report = RunCampaign(
      {.spec = {.jobs = 4}, .paths = {At("ops")}, .out = At("out"), .time = Seconds(0.2), .lines = Lines::kNotCounted},
      backend_);
  ASSERT_EQ(report.operators.size(), 2);
  EXPECT_EQ(report.operators[0].ExitStatus(), RunStatus::kFailed);
  EXPECT_EQ(report.operators[1].title, "Other on Ascend910B1");
  EXPECT_THAT(Gaps(report.AllUntested()), UnorderedElementsAre("chip Ascend310P3"));
}

TEST_F(Searches, ATasksRequestReadsBack) {
  const CampaignTask task{
      {{.folder = At("ops/first"), .defines = {"A='$x'\n"}, .properties = {At("rules.cpp")}, .seed = 7}},
      Seconds(1.5),
      Lines::kNotCounted,
      At("known.json")};
  const CampaignTask read = ParseCampaignTask(FormatCampaignTask(task));
  EXPECT_TRUE(read.operators == task.operators && read.time == task.time && read.lines == task.lines &&
              read.baseline == task.baseline);
}

TEST_F(Searches, ReplayIsCleanOnlyIfTheCaseIs) {
  const std::string file = SavedFinding({.defines = {"FAST"}});
  backend_.flags.clear();
  EXPECT_TRUE(Replay({file}, backend_).finding.has_value());
  EXPECT_THAT(backend_.flags, ElementsAre("-DFAST"));
  backend_.tiling = [](const Target&, const Case&) {
    return Outcome{.findings = {{.kind = FindingKind::kNull, .location = "b.cpp:1"}}};
  };
  const ReplayResult other_fault = Replay({file}, backend_);
  EXPECT_FALSE(other_fault.finding.has_value());
  EXPECT_EQ(other_fault.report.ExitStatus(), RunStatus::kFailed);
  PlantBugAt(0);
  EXPECT_EQ(Replay({file}, backend_).report.ExitStatus(), RunStatus::kClean);
}

TEST_F(Searches, ReplayFindsAProjectThatHasMoved) {
  const fs::path file = fs::relative(SavedFinding({.include_folders = {At("ops")}}), project_.Path());
  const ScratchFolder elsewhere;
  const auto include_flag_for = [&](const fs::path& finding) {
    Replay({finding}, backend_);
    return backend_.flags.at(0);
  };
  // A copy is replayed in the copy, although the original is still there.
  fs::copy(project_.Path(), elsewhere.Path() / "copy", fs::copy_options::recursive);
  EXPECT_EQ(include_flag_for(elsewhere.Path() / "copy" / file), "-I" + (elsewhere.Path() / "copy/ops").string());
  // A finding that came out of CI lies somewhere in another checkout.
  fs::remove_all(At("ops"));
  const fs::path download = elsewhere.Write("copy/a/b/c/d/finding.json", ReadFile(project_.Path() / file));
  EXPECT_EQ(include_flag_for(download), "-I" + (elsewhere.Path() / "copy/ops").string());
  fs::remove_all(elsewhere.Path() / "copy/ops");
  EXPECT_THAT(InputErrorOf([&] { Replay({download}, backend_); }), HasSubstr("--op"));
}

TEST_F(Searches, DiffIsIncompleteIfItComparedNoPlans) {
  WriteCases("ops/first/cases.json", {8});
  const DiffRequest request{.spec = {.folder = At("ops/first")}, .base_profile = "Ascend910B4", .runs = 20};
  EXPECT_EQ(DiffOperators(request, backend_).report.ExitStatus(), RunStatus::kClean);
  backend_.tiling = [](const Target& target, const Case&) { return AcceptedPlan(target.profile.VectorCores()); };
  EXPECT_EQ(DiffOperators(request, backend_).report.ExitStatus(), RunStatus::kFailed);
  backend_.tiling = [](const Target&, const Case&) { return Outcome{.status = Status::kRejected}; };
  EXPECT_EQ(DiffOperators(request, backend_).report.ExitStatus(), RunStatus::kIncomplete);
}

}  // namespace
}  // namespace tilecheck
