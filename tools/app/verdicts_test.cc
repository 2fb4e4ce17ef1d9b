// One case has one verdict in every command, and a kernel that was not checked is no pass.
#include <fmt/ranges.h>

#include "tools/app/campaign.h"
#include "tools/app/diff.h"
#include "tools/app/fake_project.h"
#include "tools/app/fuzz.h"
#include "tools/app/kernel_runs.h"
#include "tools/app/replay.h"
#include "tools/app/run_cases.h"

namespace tilecheck {
namespace {

using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

int64_t WindowOf(const Case& bound_case) { return std::get<int64_t>(bound_case.attrs.at(0).value); }

class Verdicts : public FakeProject {
 protected:
  void SetUp() override {
    FakeProject::SetUp();
    backend_.attrs = {{"window", AttrType::kInt, int64_t{32}}};
    backend_.kernel = [](const Case&, Outcome&) {};
    WriteCases("ops/first/cases.json", {8, 77});
    ASSERT_EQ(CheckTree({.update = true}).ExitStatus(), RunStatus::kClean);
  }

  // Replaces the case of length 77 by one that tilecheck has drawn.
  void DrawSecondCase(int window) const {
    project_.Write("ops/first/cases.json", R"({"version": 1, "cases": [
        {"name": "n8", "inputs": {"x": {"dtype": "float16", "shape": [8]}}},
        {"name": "n77", "generated": true, "inputs": {"x": {"dtype": "float16", "shape": [77]}},
         "attrs": {"window": )" + std::to_string(window) +
                                               "}}]}");
  }

  void Plant(bool in_kernel, const std::function<bool(const Case&)>& goes_wrong, Severity severity = Severity::kError,
             InputClass input_class = InputClass::kLegal) {
    const Finding fault{.kind = in_kernel ? FindingKind::kKernelBounds : FindingKind::kOverflow,
                        .severity = severity,
                        .location = At("ops/first/op_host/First_tiling.cpp:10")};
    backend_.tiling = [=](const Target&, const Case& call) {
      Outcome outcome = AcceptedPlan();
      if (goes_wrong(call)) outcome.input_class = input_class;
      if (goes_wrong(call) && !in_kernel) outcome.findings = {fault};
      return outcome;
    };
    backend_.kernel = [=](const Case& call, Outcome& outcome) {
      if (goes_wrong(call) && in_kernel) outcome.findings.push_back(fault);
    };
  }

  RunReport Night() {
    return RunCampaign({.paths = {At("ops")}, .out = At("night"), .time = Seconds(0.01), .lines = Lines::kNotCounted},
                       backend_);
  }

  // "COMMAND: VERDICT STATUS" for each command.
  std::vector<std::string> InEveryCommand() {
    std::vector<std::string> results;
    const auto add = [&](const std::string& command, const RunReport& report) {
      std::set<std::string> verdicts;
      for (const TrackedFinding& tracked : report.AllFindings())
        verdicts.insert(ToString(tracked.finding.judgement.verdict));
      for (const GateTest& test : report.operators.at(0).tests) {
        for (const Finding& finding : test.findings) verdicts.insert(ToString(finding.judgement.verdict));
      }
      results.push_back(
          fmt::format("{}: {} {}", command, fmt::join(verdicts, "+"), static_cast<int>(report.ExitStatus())));
    };
    const RunSpec spec{.folder = At("ops/first")};
    TestSubject op(spec, backend_);
    add("run", RunCases(op, {}).report);
    add("check", CheckTree());
    add("check --fuzz-runs", CheckTree({.fuzzing = {.runs = 10}}));
    const RunReport fuzzed = Fuzz({.spec = spec, .out = At("found"), .budget = {.runs = 10}}, backend_);
    add("fuzz", fuzzed);
    for (const TrackedFinding& tracked : fuzzed.AllFindings())
      add("replay", Replay({tracked.finding.file}, backend_).report);
    add("diff", DiffOperators({.spec = spec, .base_profile = "Ascend910B4", .runs = 0}, backend_).report);
    add("first night", Night());
    add("second night", Night());
    std::filesystem::remove_all(At("night"));
    std::filesystem::remove_all(At("found"));
    return results;
  }

  static bool HasLength77(const Case& call) { return LengthOf(call) == 77; }
};

TEST_F(Verdicts, AreTheSameInEveryCommandForHostAndKernel) {
  for (const bool in_kernel : {false, true}) {
    SCOPED_TRACE(in_kernel ? "kernel" : "host");
    DrawSecondCase(1000);
    Plant(in_kernel, HasLength77);
    EXPECT_THAT(InEveryCommand(), AllOf(Each(testing::EndsWith(": bug 1")), Contains("replay: bug 1")));
    Plant(in_kernel, [](const Case& call) { return WindowOf(call) > 64; });
    EXPECT_THAT(InEveryCommand(), Each(testing::EndsWith(": question 3")));
    Plant(in_kernel, HasLength77, Severity::kError, InputClass::kEmpty);
    EXPECT_THAT(InEveryCommand(), Each(testing::EndsWith(": missing-check 0")));
    Plant(in_kernel, HasLength77, Severity::kWarning);
    EXPECT_THAT(InEveryCommand(), Each(testing::EndsWith(": warning 0")));
  }
}

TEST_F(Verdicts, TheProjectsGateAppliesToEveryCommand) {
  project_.Write("tilecheck.json", R"({"gate": "all"})");
  Plant(false, HasLength77, Severity::kError, InputClass::kEmpty);
  EXPECT_THAT(InEveryCommand(), Each(testing::EndsWith(": missing-check 1")));
}

TEST_F(Verdicts, AValueThatTheOperatorChecksOrThatAGivenCallHasIsNoQuestion) {
  DrawSecondCase(1000);
  const auto is_wide = [](const Case& call) { return WindowOf(call) > 64; };
  Plant(false, is_wide);
  const auto verdict = [&] { return CheckTree().AllFindings().at(0).finding.judgement.rule; };
  EXPECT_EQ(verdict(), "open-call");
  backend_.tiling = [unchecked = backend_.tiling](const Target& target, const Case& call) {
    return WindowOf(call) > 4096 ? Outcome{.status = Status::kRejected} : unchecked(target, call);
  };
  EXPECT_EQ(verdict(), "plain-call");
  Plant(false, [&](const Case& call) { return is_wide(call) && HasLength77(call); });
  project_.Write("ops/first/more_cases.json", R"({"version": 1, "cases": [
      {"name": "wide", "inputs": {"x": {"dtype": "float16", "shape": [8]}}, "attrs": {"window": 1000}}]})");
  EXPECT_EQ(verdict(), "plain-call");
}

TEST_F(Verdicts, AKernelThatFailsOrRunsOnlyInexactlyIsIncompleteUnlessTheUserOptsOut) {
  for (const KernelStatus status : {KernelStatus::kFailed, KernelStatus::kInexact}) {
    project_.Write("tilecheck.json", "{}");
    backend_.kernel = [=](const Case&, Outcome& outcome) { outcome.kernel->status = status; };
    EXPECT_THAT(InEveryCommand(), Each(testing::EndsWith(":  3")));
    EXPECT_EQ(CheckTree({}, {.no_kernel = true}).ExitStatus(), RunStatus::kClean);
    project_.Write("tilecheck.json", R"({"no_kernel": ["ops/first"]})");
    EXPECT_THAT(InEveryCommand(), Each(testing::EndsWith(":  0")));
    EXPECT_THAT(CheckTree().AllUntested().at(0).reason, HasSubstr("no_kernel"));
  }
}

TEST_F(Verdicts, AKindOfKernelThatIsNotCoveredIsOnlyListed) {
  backend_.kernel = [](const Case&, Outcome& outcome) { outcome.kernel->status = KernelStatus::kSkipped; };
  EXPECT_EQ(CheckTree().ExitStatus(), RunStatus::kClean);
  EXPECT_EQ(CheckTree({}, {.require_kernel = true}).ExitStatus(), RunStatus::kIncomplete);
}

TEST_F(Verdicts, PairsThatTheTimeLeftOutAreNamedAndTheNextRunStartsWithThem) {
  const std::string more = WriteCases("more.json", {500});
  backend_.tiling = [](const Target&, const Case& call) {
    return Outcome{.status = Status::kAccepted,
                   .plan = {.tiling_key = LengthOf(call) == 500 ? 7U : 0U, .block_dim = 1}};
  };
  TestSubject op({.folder = At("ops/first"), .cases = {more}}, backend_);
  OperatorResult first;
  SearchChip(op, op.DefaultChip(), {.budget = {.runs = 10}, .time_for_builds = {}}, first);
  EXPECT_THAT(first.kernel.pairs_left, Contains(HasSubstr("key 7")));
  ListKernelGaps(op, first);
  EXPECT_EQ(first.ExitStatus(), RunStatus::kIncomplete);

  const RunReport next = CheckTree({.fuzzing = {.runs = 10}});
  EXPECT_THAT(next.operators.at(0).kernel.exact_keys, ElementsAre(0, 7));
  EXPECT_EQ(next.ExitStatus(), RunStatus::kClean);
}

TEST_F(Verdicts, AFaultThatTheTimeLeavesUnjudgedIsSavedAndIsNoPass) {
  Plant(false, HasLength77);
  TestSubject op({.folder = At("ops/first")}, backend_);
  const SearchDeadline long_past = SearchDeadline(op, Seconds(1)).EarlierBy(std::chrono::hours(1));
  SearchRequest request{.budget = {Seconds(0.01)}, .out = At("out"), .deadline = long_past};
  OperatorResult result;
  EXPECT_TRUE(SearchChip(op, op.DefaultChip(), request, result).findings.empty());
  EXPECT_EQ(result.ExitStatus(), RunStatus::kIncomplete);
  const std::string saved = At("out/unjudged-First-" + op.DefaultChip().name + ".json");
  EXPECT_EQ(LengthOf(ReadCaseFile(saved).cases.at(0)), 77);

  request.deadline = SearchDeadline(op, std::chrono::hours(1));
  EXPECT_EQ(SearchChip(op, op.DefaultChip(), request, result).findings.size(), 1U);
  EXPECT_FALSE(std::filesystem::exists(saved));
}

TEST_F(Verdicts, ACampaignKeepsAFindingOpenWhileItsKernelOrItsOperatorIsBroken) {
  Plant(true, HasLength77);
  ASSERT_EQ(Night().ExitStatus(), RunStatus::kFailed);
  backend_.kernel = [](const Case&, Outcome& outcome) { outcome.kernel->status = KernelStatus::kFailed; };
  EXPECT_TRUE(Night().AllFindings().at(0).Fails());
  backend_.unbuildable_chip = "Ascend910B1";
  EXPECT_TRUE(Night().AllFindings().at(0).Fails());
  backend_.unbuildable_chip.clear();
  backend_.kernel = [](const Case&, Outcome&) {};
  EXPECT_EQ(Night().AllFindings().at(0).standing, Standing::kFixed);
}

TEST_F(Verdicts, ABaselineExcusesOnlyWhatItSaw) {
  project_.Write("ops/first/more_cases.json", R"({"version": 1, "cases": [
      {"name": "n9", "inputs": {"x": {"dtype": "float16", "shape": [9]}}}]})");
  for (const bool in_kernel : {false, true}) {
    Plant(in_kernel, HasLength77);
    const SelectedOperator first = SelectTypes({.folder = At("ops/first")}).operators[0];
    const Baseline taken = CheckOperator(first, {.update = true, .update_baseline = true}, backend_).baseline.value();
    const auto status_with = [&](const Baseline& baseline) {
      const Baseline reread = ReadBaseline(project_.Write("known.json", FormatBaseline(baseline)));
      return CheckOperator(first, {.baseline = reread}, backend_).result.ExitStatus();
    };
    EXPECT_EQ(status_with(taken), RunStatus::kClean);

    Plant(in_kernel, [](const Case& call) { return LengthOf(call) != 8; });
    Baseline without_clean_cases = taken;
    without_clean_cases[0].clean_cases.clear();
    EXPECT_EQ(status_with(without_clean_cases), RunStatus::kFailed) << "a committed case was clean";
    Baseline without_names = taken;
    without_names[0].failing_cases.reset();
    EXPECT_EQ(status_with(without_names), RunStatus::kFailed) << "a generated case was clean";
  }
}

}  // namespace
}  // namespace tilecheck
