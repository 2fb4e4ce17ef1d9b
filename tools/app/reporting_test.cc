// What `check`, `fuzz` and `campaign` tell their user: each thing once, and the same in every form.
#include <unistd.h>

#include <csignal>
#include <future>

#include "harness/files/json.h"
#include "harness/isolation/child_process.h"
#include "harness/isolation/interrupt.h"
#include "tools/app/campaign.h"
#include "tools/app/fake_project.h"
#include "tools/app/fuzz.h"
#include "tools/app/long_step.h"
#include "tools/report/renderers.h"

namespace tilecheck {
namespace {

using testing::HasSubstr;
using testing::Not;

class Reporting : public FakeProject {
 protected:
  void SetUp() override {
    FakeProject::SetUp();
    backend_.kernel = [](const Case&, Outcome&) {};
    WriteCases("ops/first/cases.json", {8, 77, 78});
    CheckTree({.update = true});
  }

  static std::string Printed(const RunReport& report) {
    std::string text;
    for (const OperatorResult& result : report.operators) {
      if (report.command == RunReport::Command::kCheck) text += FormatCheckedOperator(result);
    }
    return text + FormatReportText(report);
  }

  static size_t Occurrences(const std::string& text, const std::string& part) {
    size_t count = 0;
    for (size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
    return count;
  }

  RunReport FuzzIt() {
    return Fuzz({.spec = {.folder = At("ops/first")}, .out = At("out"), .budget = {.runs = 10}}, backend_);
  }
};

TEST_F(Reporting, AFindingIsPrintedOnceWithItsTestsAndItsChips) {
  AddOperator("ops/first", "First", 2);
  PlantBugAt(77);
  const std::string checked = Printed(CheckTree({.fuzzing = {.runs = 10}}));
  EXPECT_EQ(Occurrences(checked, "error: division-by-zero (bug)"), 1) << checked;
  EXPECT_THAT(checked, testing::ContainsRegex(R"(First: case "n77" on \w+; search "fuzz" on \w+, \w+ FAILED)"));
  const std::string fuzzed = Printed(FuzzIt());
  EXPECT_EQ(Occurrences(fuzzed, "error: division-by-zero (bug)"), 1) << fuzzed;
  EXPECT_THAT(fuzzed, HasSubstr("  also on Ascend"));
}

TEST_F(Reporting, ARunThatLeftNothingOutListsNothingAndGivesNoAdvice) {
  project_.Write("ops/first/op_kernel/first.cpp", "void first() { if (TILING_KEY_IS(0)) {} }\n");
  for (const RunReport& report : {CheckTree(), CheckTree({.fuzzing = {.runs = 10}}), FuzzIt()}) {
    EXPECT_EQ(Json::parse(FormatReportJson(report))["not_tested"], Json::array());
    EXPECT_THAT(Printed(report), AllOf(HasSubstr("First: kernel checked: "), Not(HasSubstr("not tested")),
                                       Not(HasSubstr("missing")), Not(HasSubstr("longer"))));
  }
}

TEST_F(Reporting, EveryCommandNamesAKeyThatNoPlanHad) {
  project_.Write("ops/first/op_kernel/first.cpp", "void first() { if (TILING_KEY_IS(0) || TILING_KEY_IS(5)) {} }\n");
  const RunReport checked = CheckTree();
  EXPECT_THAT(Printed(checked), AllOf(HasSubstr("kernel partly checked"), HasSubstr("missing: key 5: ")));
  const RunReport night = RunCampaign(
      {.paths = {At("ops")}, .out = At("night"), .time = Seconds(0.01), .lines = Lines::kNotCounted}, backend_);
  EXPECT_THAT(Printed(night), HasSubstr("kernels: 0 checked; 1 partly checked (First on Ascend910B1); 0 not checked"));
  for (const Json& kernel : {Json::parse(FormatReportJson(checked))["operators"][0]["kernel"],
                             Json::parse(FormatReportJson(FuzzIt()))["kernel"],
                             Json::parse(FormatReportJson(night))["targets"][0]["kernel"]}) {
    EXPECT_EQ(kernel["state"], "partly checked");
    EXPECT_EQ(kernel["gaps"][0]["missing"], Json::array({"key 5"}));
  }
}

TEST_F(Reporting, AnInterruptedCheckPrintsWhatItHadFoundAndLeavesTheBaseline) {
  PlantBugAt(77);
  // An interruption cannot be taken back, so the check runs in a process of its own.
  ChildCall check([&] {
    backend_.tiling = [planted = backend_.tiling, parent = getpid()](const Target& target, const Case& call) {
      if (LengthOf(call) == 78 && !Interrupted()) kill(parent, SIGINT);
      while (LengthOf(call) == 78 && !Interrupted()) usleep(1000);
      return planted(target, call);
    };
    const RunReport report = Check({.paths = {At("ops")},
                                    .baseline_file = At("known.json"),
                                    .settings = {.fuzzing = {.runs = 10}, .update_baseline = true}},
                                   backend_, [](const OperatorResult&) {});
    return Printed(report) + std::to_string(static_cast<int>(report.ExitStatus()));
  });
  EXPECT_THAT(
      check.Finish().value,
      AllOf(HasSubstr("error: division-by-zero (bug)"), HasSubstr("kernel partly checked"),
            HasSubstr("NOT TESTED: remaining tests of First: the run was interrupted"), testing::EndsWith("\n3")));
  EXPECT_THAT(ReadBaseline(At("known.json")), testing::IsEmpty());
}

TEST(LongStep, SaysHowLongItHasTakenAndThenClearsItsLine) {
  std::vector<std::string> lines;
  std::promise<void> first_line;
  const Backend backend({}, [&](const std::string& line) {
    lines.push_back(line);
    if (lines.size() == 1) first_line.set_value();
  });
  {
    const LongStep step(backend, "shrinking");
    first_line.get_future().wait();
  }
  EXPECT_EQ(lines.front(), "shrinking, 1 s so far");
  EXPECT_EQ(lines.back(), "");
}

}  // namespace
}  // namespace tilecheck
