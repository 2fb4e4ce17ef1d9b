// The reports of a run, as other people's readers see them.
#include "tools/report/renderers.h"

#include <set>

#include "harness/files/json.h"
#include "harness/isolation/subprocess.h"
#include "harness/testing/test_files.h"
#include "tools/report/kind_guide.h"

namespace tilecheck {
namespace {

using testing::HasSubstr;

constexpr const char* kMarkup = R"(</pre></title><img src=x onerror="document.title='ran'">&amp;]]>{0})";

class Reports : public testing::Test {
 protected:
  void SetUp() override {
    const std::string source = scratch_.Write("my op/a#1.cpp", std::string("int a;\n") + kMarkup + "\n");
    report_ = {.command = RunReport::Command::kCampaign, .root = scratch_.Path(), .run = 1};
    for (const uint64_t covered : {100, 9, 50}) {
      const std::string op = "Op" + std::to_string(report_.operators.size());
      const Reach reach{.sources = {{source, covered, {2}}}, .plans = {{64, 1, 1}, {4096, 2, 8}}};
      const SearchFigures search{.fuzzing = {.counts = {.executions = 10, .accepted = 5}, .seconds = 2},
                                 .reach = reach,
                                 .history = {{1, 2, 10, 5, covered, covered + 1}}};
      report_.operators.push_back(
          {.op = op, .folder = scratch_.Path() / "my op", .title = op, .searches = {search}, .lines = reach.sources});
    }
    const Finding finding{.message = kMarkup, .location = source + ":2", .file = "f.json"};
    report_.operators[0].findings = {Track("Op0", report_.operators[0].folder, "chip", finding)};
    report_.operators[1].error = std::string(kMarkup) + "\x1b[0m\xff";
    report_.operators[1].error_status = RunStatus::kIncomplete;
    report_.operators[2].op = report_.operators[2].title = kMarkup;
  }

  // Debian's Python, which has the readers that tools/test installs.
  std::string Python(const std::string& program, const std::string& input, const std::string& argument = "") const {
    const auto result = RunCommand({{"/usr/bin/python3", "-c", program, scratch_.Write("input", input), argument}});
    EXPECT_TRUE(result.termination.Succeeded()) << result.err;
    return result.out;
  }

  ScratchFolder scratch_;
  RunReport report_;
};

TEST_F(Reports, JunitparserReadsTheJunitFile) {
  EXPECT_EQ(Python(R"(
import sys, junitparser
suites = junitparser.JUnitXml.fromfile(sys.argv[1])
cases = [case for suite in suites for case in suite]
print(suites.tests, suites.failures, suites.errors, [type(r).__name__ for case in cases for r in case.result])
print(cases[2].name))",
                   FormatReportJunit(report_)),
            std::string("3 1 1 ['Failure', 'Error']\n") + kMarkup + "\n");
}

TEST_F(Reports, SarifPointsAtTheLineAndAdmitsWhatWasNotRun) {
  EXPECT_EQ(Python(R"(
import sys, json
run = json.load(open(sys.argv[1]))["runs"][0]
(result,) = run["results"]
place = result["locations"][0]["physicalLocation"]
print(place["artifactLocation"]["uri"], place["region"]["startLine"], result["level"], result["baselineState"],
      "{{0}}" in result["message"]["text"], run["invocations"][0]["executionSuccessful"]))",
                   FormatSarif(report_)),
            "my%20op/a%231.cpp 2 error new True False\n");
}

TEST_F(Reports, SarifIsWhatCodeScanningExpects) {
  const TrackedFinding found = report_.operators[0].findings[0];
  report_.operators[2].findings = {found, found};
  report_.operators[2].findings[0].identity.code = "fixed";
  report_.operators[2].findings[0].standing = Standing::kFixed;
  report_.operators[2].findings[1].identity.code = "a warning";
  report_.operators[2].findings[1].finding.subject = "another cause";
  report_.operators[2].findings[1].finding.judgement = {Verdict::kWarning, Effect::kPasses};
  report_.operators[2].tests = {{.golden = GoldenVerdict::kDiffers, .golden_file = "g.json", .mismatch = true}};
  const Json run = Json::parse(FormatSarif(report_))["runs"][0];
  EXPECT_EQ(run["results"].size(), 3);
  for (const Json& result : run["results"])
    EXPECT_TRUE(result.value("kind", "fail") == "fail" && result.contains("baselineState"));
  EXPECT_EQ(run["tool"]["driver"]["rules"].size(), 2);
  for (const Json& rule : run["tool"]["driver"]["rules"])
    EXPECT_TRUE(rule["help"]["text"].is_string() && rule.contains("fullDescription"));
  EXPECT_EQ(run["properties"]["fixedFindings"].size(), 1);
}

TEST(KindGuide, ExplainsEveryKind){
#define TILECHECK_EXPECT_GUIDE(enumerator, name) EXPECT_EQ(ToString(GuideTo(FindingKind::enumerator).kind), name);
    TILECHECK_FINDING_KINDS(TILECHECK_EXPECT_GUIDE)
#undef TILECHECK_EXPECT_GUIDE
}

TEST_F(Reports, EverySarifResultHasAFingerprintOfItsOwnThatOutlivesAMovedLine) {
  const auto fingerprints = [&] {
    const Json sarif = Json::parse(FormatSarif(report_));
    std::set<std::string> all;
    for (const Json& result : sarif["runs"][0]["results"])
      all.insert(result.at("partialFingerprints").at("primaryLocationLineHash").get<std::string>());
    return all;
  };
  report_.operators[2].tests.assign(2, {.golden = GoldenVerdict::kDiffers, .golden_file = "g.json", .mismatch = true});
  const std::set<std::string> before = fingerprints();
  EXPECT_THAT(before, AllOf(testing::SizeIs(3), Each(testing::MatchesRegex("[0-9a-f]+:[12]"))));

  Finding moved = report_.operators[0].findings[0].finding;
  moved.location = scratch_.Write("my op/a#1.cpp", std::string("int a;\nint b;\n") + kMarkup + "\n").string() + ":3";
  report_.operators[0].findings = {Track("Op0", report_.operators[0].folder, "chip", moved)};
  EXPECT_EQ(fingerprints(), before);
}

TEST_F(Reports, SarifFitsThePublishedSchema) {
  const std::filesystem::path schema = BinaryPath("sarif-2.1.0.json");
  ASSERT_TRUE(std::filesystem::exists(schema)) << "`tools/setup --tests` installs the schema";
  report_.operators[2].findings = report_.operators[0].findings;
  report_.operators[2].findings[0].standing = Standing::kFixed;
  report_.operators[2].findings[0].identity.code = "another line";
  report_.operators[0].tests = {{.golden = GoldenVerdict::kDiffers, .golden_file = "golden.json", .mismatch = true}};
  report_.not_tested = {{.name = "Other", .reason = "it is in another shard"}};
  EXPECT_EQ(Python("import sys, json, jsonschema\n"
                   "print(jsonschema.validate(*(json.load(open(name)) for name in sys.argv[1:])))",
                   FormatSarif(report_), schema),
            "None\n");
}

TEST_F(Reports, EveryFormSaysWhatWasNotTestedAndIsUtf8) {
  report_.operators.resize(1);
  report_.operators[0].findings[0].finding.message = "\xb3\xfd";
  report_.operators[0].findings[0].cases = {Case{}};
  report_.operators[0].LeaveUntested({Untested::What::kChip, "Chip\xb3", "a reason of its own"});
  report_.not_tested = {{Untested::What::kCaseFile, "lost.json", "nobody reads it", true}};
  using enum RunReport::Command;
  for (const RunReport::Command command : {kCheck, kFuzz, kCampaign}) {
    report_.command = command;
    for (const auto format : {FormatReportText, FormatReportJson, FormatReportJunit, FormatSarif, FormatMarkdown}) {
      const std::string text = format(report_);
      EXPECT_THAT(text, AllOf(HasSubstr("a reason of its own"), HasSubstr("lost.json"), HasSubstr("nobody reads it")));
      EXPECT_EQ(ValidUtf8(text), text);
    }
  }
}

TEST(RunReport, AGapSpoilsOnlyARunThatWouldPass) {
  RunReport report{.operators = {{}}, .not_tested = {{.name = "listed"}}};
  EXPECT_EQ(report.ExitStatus(), RunStatus::kClean);
  report.operators[0].LeaveUntested({.name = "named", .required = true});
  EXPECT_EQ(report.ExitStatus(), RunStatus::kIncomplete);
  report.operators[0].findings.emplace_back();
  EXPECT_EQ(report.ExitStatus(), RunStatus::kFailed);
  report.interrupted = true;
  EXPECT_EQ(report.ExitStatus(), RunStatus::kIncomplete);
}

TEST(RunReport, AQuestionIsIncompleteUnlessSomethingFailsOrABaselineHoldsIt) {
  const TrackedFinding question{.finding = {.judgement = {Verdict::kQuestion, Effect::kAsks}}};
  RunReport report{.operators = {{.findings = {question}}}};
  EXPECT_EQ(report.ExitStatus(), RunStatus::kIncomplete);
  report.operators.push_back({.tests = {{.mismatch = true}}});
  EXPECT_EQ(report.ExitStatus(), RunStatus::kFailed);
  report.operators.pop_back();
  report.operators[0].findings[0].excused = true;
  EXPECT_EQ(report.ExitStatus(), RunStatus::kClean);
}

TEST(Markdown, NamesAndLogsCannotLeaveTheirCodeSpans) {
  const std::string page = FormatMarkdown({.operators = {{.title = "a`b\n# <i>", .error = "x\n```\n@all"}}});
  EXPECT_THAT(page, HasSubstr("`` a`b # <i> ``\n````text\nx\n```\n@all\n````\n"));
}

}  // namespace
}  // namespace tilecheck
