// What the gate tests, and that nothing vanishes from it without a word.
#include "tools/app/fake_project.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;
using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

class Gate : public FakeProject {
 protected:
  void Record() {
    WriteCases("ops/first/cases.json", {8, 9});
    ASSERT_EQ(CheckTree({.update = true}).ExitStatus(), RunStatus::kClean);
  }

  std::vector<std::string> GapsOf(RunStatus expected, const GateSettings& settings = {}, const RunSpec& spec = {}) {
    const RunReport report = CheckTree(settings, spec);
    EXPECT_EQ(report.ExitStatus(), expected);
    return Gaps(report.AllUntested());
  }

  static GateSettings Fuzzing() { return {.fuzzing = {.runs = 10}}; }
};

TEST_F(Gate, PassesWithNothingLeftOutAndFailsOnAChangedPlan) {
  Record();
  EXPECT_THAT(GapsOf(RunStatus::kClean), IsEmpty());
  backend_.tiling = [](const Target&, const Case&) { return AcceptedPlan(2); };
  EXPECT_THAT(GapsOf(RunStatus::kFailed), IsEmpty());
}

TEST_F(Gate, AGoldenWithoutItsCaseIsAGapUntilItIsPruned) {
  Record();
  WriteCases("ops/first/cases.json", {8});
  EXPECT_THAT(GapsOf(RunStatus::kIncomplete), ElementsAre("golden Ascend910B1.json!"));
  EXPECT_THAT(GapsOf(RunStatus::kClean, {.update = true, .prune = true}), IsEmpty());
}

TEST_F(Gate, AMisnamedCaseFileIsAGapAndCostsNoGoldens) {
  Record();
  WriteCases("ops/first/more_cases.json", {7});
  fs::rename(At("ops/first/cases.json"), At("ops/first/Case.json"));
  EXPECT_THAT(GapsOf(RunStatus::kIncomplete, {.update = true, .prune = true}), Contains("case file Case.json!"));
  fs::rename(At("ops/first/Case.json"), At("ops/first/cases.json"));
  EXPECT_THAT(GapsOf(RunStatus::kClean), IsEmpty());
}

TEST_F(Gate, TheFilesOfAnOperatorThatIsGoneAreGaps) {
  project_.Write("tilecheck.json", R"({"golden": "golden", "cases": "shared"})");
  AddOperator("ops/second", "Second");
  AddOperator("elsewhere/third", "Third");
  WriteCases("shared/second.json", {8}, R"("op": "Second", )");
  WriteCases("shared/third.json", {8}, R"("op": "Third", )");
  Record();
  EXPECT_THAT(GapsOf(RunStatus::kClean), IsEmpty());
  fs::remove_all(At("ops/second"));
  EXPECT_THAT(GapsOf(RunStatus::kIncomplete), UnorderedElementsAre("golden Second!", "case file second.json!"));
}

TEST_F(Gate, AFolderThatIsNoOperatorIsRequiredOnlyIfItHasCases) {
  Record();
  project_.Write("ops/draft/op_host/notes.cpp", "int x;");
  EXPECT_THAT(GapsOf(RunStatus::kClean), ElementsAre("operator draft"));
  WriteCases("ops/draft/cases.json", {8});
  EXPECT_THAT(GapsOf(RunStatus::kIncomplete), ElementsAre("operator draft!"));
}

TEST_F(Gate, EachTypeOfAFolderGetsItsOwnCasesAndGoldens) {
  AddOperator("ops/first", "Other");
  Record();
  EXPECT_THAT(GapsOf(RunStatus::kClean), ElementsAre("operator Other"));
  WriteCases("ops/first/other_cases.json", {8}, R"("op": "Other", )");
  const RunReport report = CheckTree({.update = true});
  ASSERT_EQ(report.operators.size(), 2);
  EXPECT_EQ(report.operators[0].tests.size(), 2);
  EXPECT_EQ(report.operators[1].tests.size(), 1);
  fs::remove(At("ops/first/other_cases.json"));
  EXPECT_THAT(GapsOf(RunStatus::kIncomplete), Contains("golden Ascend910B1.json!"));
  EXPECT_THAT(GapsOf(RunStatus::kClean, {}, {.op_type = "First"}), ElementsAre("operator Other"));
}

TEST_F(Gate, AChipOfTheOpDefIsListedAndOneOfTheProjectIsTested) {
  AddOperator("ops/first", "First", 2);
  Record();
  backend_.tiling = [](const Target& target, const Case&) {
    return target.profile.Family() == "ascend310p" ? Outcome{.findings = {{.location = "a.cpp:1"}}} : AcceptedPlan();
  };
  EXPECT_THAT(GapsOf(RunStatus::kClean), ElementsAre("chip Ascend310P3"));
  project_.Write("tilecheck.json", R"({"profiles": ["Ascend910B1", "Ascend310P3", "Ascend950PR_9599"]})");
  EXPECT_THAT(GapsOf(RunStatus::kFailed), Contains("chip Ascend950PR_9599"));
}

TEST_F(Gate, AChipThatDoesNotBuildIsRequiredAndOneWithoutTilingIsListed) {
  AddOperator("ops/first", "First", 2);
  Record();
  backend_.family_without_tiling = "ascend310p";
  EXPECT_THAT(GapsOf(RunStatus::kClean, Fuzzing()), ElementsAre("chip Ascend310P3"));
  backend_.unbuildable_chip = "Ascend310P3";
  EXPECT_THAT(GapsOf(RunStatus::kIncomplete, Fuzzing()), ElementsAre("chip Ascend310P3!"));
}

TEST_F(Gate, ASearchThatAcceptsNothingIsIncompleteEvenIfTheCasesPass) {
  backend_.tiling = [](const Target&, const Case&) { return Outcome{.status = Status::kRejected}; };
  Record();
  EXPECT_THAT(GapsOf(RunStatus::kIncomplete, Fuzzing()), ElementsAre("chip Ascend910B1!"));
}

TEST_F(Gate, TheBaselineKeepsAnEntryWhoseChipThisRunLeavesOut) {
  WriteCases("ops/first/cases.json", {8, 9});
  PlantBugAt(9);
  const SelectedOperator first = SelectTypes({.folder = At("ops/first")}).operators[0];
  const Baseline taken = CheckOperator(first, {.update = true, .update_baseline = true}, backend_).baseline.value();
  ASSERT_EQ(taken.size(), 1);
  EXPECT_EQ(CheckOperator(first, {.baseline = taken}, backend_).result.ExitStatus(), RunStatus::kClean);

  PlantBugAt(0);
  const SelectedOperator narrowed = SelectTypes({.folder = At("ops/first"), .profile = "Ascend910B4"}).operators[0];
  EXPECT_EQ(CheckOperator(narrowed, {.baseline = taken}, backend_).baseline.value().size(), 1);
  const CheckedOperator fixed = CheckOperator(first, {.baseline = taken}, backend_);
  EXPECT_THAT(fixed.baseline.value(), IsEmpty());
  EXPECT_EQ(fixed.result.findings.at(0).standing, Standing::kFixed);
}

TEST_F(Gate, NarrowingListsWhatItLeavesOut) {
  AddOperator("ops/second", "Second");
  AddOperator("ops/third", "Third");
  WriteCases("ops/first/cases.json", {8});
  const RunReport report =
      Check({.paths = {At("ops")}, .excluded = {At("ops/third")}, .shard = "1/2", .settings = {.update = true}},
            backend_, [](const OperatorResult&) {});
  EXPECT_EQ(report.ExitStatus(), RunStatus::kClean);
  EXPECT_THAT(Gaps(report.AllUntested()), UnorderedElementsAre("operator second", "operator third"));
}

}  // namespace
}  // namespace tilecheck
