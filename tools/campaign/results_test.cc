// The reports of a campaign, as a browser and other people's readers see them.
#include "tools/campaign/results.h"

#include <unistd.h>

#include "harness/isolation/subprocess.h"
#include "harness/testing/test_files.h"

namespace tilecheck {
namespace {

using testing::HasSubstr;

constexpr const char* kMarkup = R"(</pre></title><img src=x onerror="document.title='ran'">&amp;]]>{0})";

class Reports : public testing::Test {
 protected:
  void SetUp() override {
    const std::string source = scratch_.Write("my op/a#1.cpp", std::string("int a;\n") + kMarkup + "\n");
    targets_.resize(3);
    for (size_t i = 0; i < targets_.size(); ++i) {
      const uint64_t covered[] = {100, 9, 50};
      targets_[i] = {.key = std::to_string(i), .op = "Op" + std::to_string(i), .folder = scratch_.Path() / "my op"};
      targets_[i].Merge({.progress = {.seconds = 2, .executions = 10, .accepted = 5},
                         .reach = {.sources = {{source, covered[i], {2}}}, .plans = {{64, 1, 1}, {4096, 2, 8}}}},
                        {}, 1);
    }
    const Finding finding{.message = kMarkup, .location = source + ":2", .file = "f.json"};
    targets_[0].findings = {{Track("Op0", targets_[0].folder, "chip", finding), {}, 1}};
    targets_[1].error = std::string(kMarkup) + "\x1b[0m\xff";
    targets_[2].op = kMarkup;
    std::vector<TargetResult> judged;
    judged.reserve(targets_.size());
    for (const TargetState& target : targets_) judged.push_back(JudgeTarget(target, {}, 1));
    results_ = Summarise(judged, 1, scratch_.Path());
  }

  // Debian's Python, which has the readers that tools/test installs.
  std::string Python(const std::string& program, const std::string& input, const std::string& argument = "") const {
    const auto result = RunCommand({{"/usr/bin/python3", "-c", program, scratch_.Write("input", input), argument}});
    EXPECT_TRUE(result.termination.Succeeded()) << result.err;
    return result.out;
  }

  ScratchFolder scratch_;
  std::vector<TargetState> targets_;
  CampaignResults results_;
};

TEST_F(Reports, ThePageSortsAndShowsTextAsText) {
  const std::string probe = R"js(<script>
    const all = (selector) => [...document.querySelectorAll(selector)];
    const coverage = () => all("tbody td:nth-child(5)").map((cell) => cell.textContent).join(" ");
    const say = [all("img").length, document.title, all("[src], link").length, all("#target-0 svg").length];
    for (let i = 0; i < 2; ++i) { all("th button")[4].click(); say.push(coverage()); }
    const markup = all("#target-2 b")[0].textContent;
    say.push(markup.length, ["mark", ".finding p", ".error", ".uncovered pre"].map((s) => all(s)[0].textContent.includes(markup)));
    document.body.textContent = say.join("|");
  </script>)js";
  std::vector<std::string> chromium = {"chromium",
                                       "--headless",
                                       "--disable-gpu",
                                       "--disable-quic",
                                       "--no-first-run",
                                       "--disable-background-networking",
                                       "--disable-component-update",
                                       "--disable-sync",
                                       "--user-data-dir=" + (scratch_.Path() / "profile").string(),
                                       "--dump-dom",
                                       scratch_.Write("report.html", FormatCampaignHtml(results_) + probe)};
  if (geteuid() == 0) chromium.emplace_back("--no-sandbox");
  const CommandResult shown = RunCommand({chromium}, std::chrono::minutes(3));
  EXPECT_THAT(shown.out, HasSubstr("<body>0|tilecheck campaign, run 1|0|3|90.0% 98.0% 99.0%|99.0% 98.0% 90.0%|" +
                                   std::to_string(std::string(kMarkup).size()) + "|true,true,true,true"))
      << shown.err;
}

TEST_F(Reports, JunitparserReadsTheJunitFile) {
  EXPECT_EQ(Python(R"(
import sys, junitparser
suites = junitparser.JUnitXml.fromfile(sys.argv[1])
cases = [case for suite in suites for case in suite]
print(suites.tests, suites.failures, suites.errors, [type(r).__name__ for case in cases for r in case.result])
print(cases[2].name))",
                   FormatJunit(ToJunit(results_))),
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
                   FormatSarif(results_.summary)),
            "my%20op/a%231.cpp 2 error new True False\n");
}

TEST_F(Reports, SarifFitsThePublishedSchema) {
  const char* schema = std::getenv("TILECHECK_SARIF_SCHEMA");
  if (schema == nullptr) GTEST_SKIP() << "set TILECHECK_SARIF_SCHEMA to a copy of the SARIF 2.1.0 schema";
  results_.summary.findings.push_back(results_.summary.findings[0]);
  results_.summary.findings[1].standing = Standing::kFixed;
  results_.summary.operators[0].mismatches = {{"golden.json", "differs"}};
  EXPECT_EQ(Python("import sys, json, jsonschema\n"
                   "print(jsonschema.validate(*(json.load(open(name)) for name in sys.argv[1:])))",
                   FormatSarif(results_.summary), schema),
            "None\n");
}

}  // namespace
}  // namespace tilecheck
