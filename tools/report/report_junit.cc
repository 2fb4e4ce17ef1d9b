// A run's report as JUnit suites: one for each operator, and one for what was not tested.
#include <fmt/format.h>

#include "harness/verdict/judge.h"
#include "tools/app/spec/run_spec.h"
#include "tools/report/check_text.h"
#include "tools/report/finding_groups.h"
#include "tools/report/junit.h"
#include "tools/report/phrases.h"
#include "tools/report/renderers.h"

namespace tilecheck {
namespace {

JunitCase::Verdict JunitVerdict(RunStatus status) {
  if (status == RunStatus::kClean) return JunitCase::Verdict::kPassed;
  return status == RunStatus::kFailed ? JunitCase::Verdict::kFailed : JunitCase::Verdict::kError;
}

// The verdict of the finding that matters most, if any gates.
std::string TypeOfFailure(const std::vector<Finding>& findings) {
  const auto first = std::ranges::min_element(findings, Outranks);
  return first != findings.end() && first->Gates() ? ToString(first->judgement.verdict) : "";
}

JunitSuite SuiteOfChecked(const OperatorResult& result) {
  JunitSuite suite{.name = result.title};
  if (!result.error.empty()) suite.cases.push_back({"setup", JunitCase::Verdict::kError, result.error});
  for (const GateTest& test : result.tests) {
    suite.cases.push_back({fmt::format("{} on {}", test.name, test.profile), JunitVerdict(test.ExitStatus()),
                           FormatTest(test, result), 0, TypeOfFailure(test.findings)});
  }
  if (const std::string details = FormatBaselineVerdict(result); !details.empty())
    suite.cases.push_back({"baseline", JunitCase::Verdict::kPassed, details});
  return suite;
}

JunitSuite SuiteOfFuzzed(const OperatorResult& result, const std::filesystem::path& root) {
  GateTest search;
  for (const TrackedFinding& tracked : result.findings) {
    if (tracked.Fails()) search.findings.push_back(tracked.finding);
  }
  JunitCase test{.name = result.title,
                 .verdict = JunitVerdict(search.findings.empty() ? result.error_status : search.ExitStatus()),
                 .type = TypeOfFailure(search.findings)};
  if (!result.error.empty()) test.details = result.error + "\n";
  for (const FindingGroup& group : GroupFindings(result.findings))
    test.details += FormatTracked(group.first) + FormatOtherPlaces(group);
  test.details += WhatRan(result);
  test.seconds = result.Totals().seconds;
  return {RelativeTo(result.folder, root), {test}};
}

}  // namespace

std::string FormatReportJunit(const RunReport& report) {
  std::vector<JunitSuite> suites;
  suites.reserve(report.operators.size() + 1);
  for (const OperatorResult& result : report.operators) {
    suites.push_back(report.command == RunReport::Command::kCheck ? SuiteOfChecked(result)
                                                                  : SuiteOfFuzzed(result, report.root));
  }
  JunitSuite gaps{.name = "not tested"};
  if (report.interrupted) gaps.cases.push_back({"the run", JunitCase::Verdict::kError, "it was interrupted"});
  for (const Untested& untested : report.AllUntested()) {
    gaps.cases.push_back({NameOf(untested),
                          untested.required ? JunitCase::Verdict::kError : JunitCase::Verdict::kSkipped,
                          untested.reason});
  }
  if (!gaps.cases.empty()) suites.push_back(std::move(gaps));
  return FormatJunit(suites);
}

}  // namespace tilecheck
