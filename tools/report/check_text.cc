#include "tools/report/check_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "harness/files/json.h"
#include "tools/report/finding_groups.h"
#include "tools/report/kernel_summary.h"
#include "tools/report/phrases.h"
#include "tools/report/renderers.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

constexpr size_t kTestsNamed = 3;

// A case that tilecheck drew is in no file of the user's, so it is spelled out.
std::string FormatGroup(const FindingGroup& group, const OperatorResult& result) {
  const TrackedFinding& first = group.first;
  const bool is_users_case = std::ranges::any_of(result.tests, [&](const GateTest& test) {
    return test.kind == GateTest::Kind::kCase && test.name == first.smallest_case;
  });
  std::string text = FormatFinding(first.finding);
  if (first.finding.Gates() && !is_users_case) {
    text += fmt::format("  smallest case: {}\n", first.smallest_case);
    if (!first.replay.empty()) text += fmt::format("  replay: {}\n", first.replay);
  }
  return text + FormatOtherPlaces(group);
}

std::string FormatUnsupported(const GateTest& test) {
  return test.unsupported.empty() ? ""
                                  : fmt::format("calls {}, which tilecheck does not implement\n", test.unsupported);
}

// A test does not show the findings that the baseline excuses in it.
std::vector<const GateTest*> TestsThatShow(const FindingGroup& group, const OperatorResult& result) {
  std::set<std::string> signatures = {group.first.finding.Signature()};
  for (const TrackedFinding& other : group.others) signatures.insert(other.finding.Signature());
  std::vector<const GateTest*> tests;
  for (const GateTest& test : result.tests) {
    if (std::ranges::any_of(test.findings, [&](const Finding& it) { return signatures.contains(it.Signature()); }))
      tests.push_back(&test);
  }
  return tests;
}

// `case "a" on X; search "fuzz" on X, Y`. Every chip of the finding is named, also if the list of tests is cut short.
std::string NameTests(const std::vector<const GateTest*>& tests, std::vector<std::string> chips_to_name) {
  std::vector<std::string> titles;
  std::map<std::string, std::vector<std::string>> chips;
  for (const GateTest* test : tests) {
    const std::string title = fmt::format("{} \"{}\"", ToString(test->kind), test->name);
    if (!chips.contains(title)) titles.push_back(title);
    chips[title].push_back(test->profile);
  }
  std::vector<std::string> parts;
  for (size_t i = 0; i < std::min(titles.size(), kTestsNamed); ++i) {
    parts.push_back(fmt::format("{} on {}", titles[i], fmt::join(chips[titles[i]], ", ")));
    for (const std::string& chip : chips[titles[i]]) std::erase(chips_to_name, chip);
  }
  if (titles.size() > kTestsNamed) parts.push_back("and " + Counted(titles.size() - kTestsNamed, "more test"));
  if (!chips_to_name.empty()) parts.push_back(fmt::format("also on {}", fmt::join(chips_to_name, ", ")));
  return fmt::format("{}", fmt::join(parts, "; "));
}

// Each finding is printed once, under the tests and the chips that show it.
std::string FormatOpenFindings(const OperatorResult& result) {
  std::string text;
  for (const FindingGroup& group : GroupFindings(result.findings)) {
    if (group.first.standing == Standing::kFixed) continue;
    const std::vector<const GateTest*> tests = TestsThatShow(group, result);
    if (group.first.excused && tests.empty()) continue;
    const char* mark = group.first.Fails() ? " FAILED" : group.first.excused ? " (baselined)" : "";
    text += fmt::format("{}: {}{}\n{}", result.op, NameTests(tests, group.first.profiles), mark,
                        Indent(FormatGroup(group, result), 2));
  }
  return text;
}

// What tests have to say beside their findings: of goldens, of missing APIs, and of properties that gave up.
std::string FormatOtherResults(const OperatorResult& result) {
  std::string text;
  for (const GateTest& test : result.tests) {
    const bool only_repeats_finding = test.kind == GateTest::Kind::kProperty && !test.mismatch;
    const std::string details = FormatUnsupported(test) + (only_repeats_finding ? "" : TestDetails(test));
    if (details.empty()) continue;
    text += fmt::format("{}: {}{}\n{}", result.op, NameTests({&test}, {}),
                        test.mismatch || !test.unsupported.empty() ? " FAILED" : "", Indent(details, 2));
  }
  return text;
}

const char* StatusWord(RunStatus status) { return status == RunStatus::kClean ? "ok  " : "FAIL"; }

}  // namespace

std::string FormatTest(const GateTest& test, const OperatorResult& result) {
  std::string text = FormatUnsupported(test);
  if (test.kind == GateTest::Kind::kCase || test.kind == GateTest::Kind::kProperty) {
    for (const Finding& finding : test.findings) text += FormatFinding(finding);
    return text + TestDetails(test);
  }
  std::vector<TrackedFinding> found;
  std::ranges::copy_if(result.findings, std::back_inserter(found), [&](const TrackedFinding& one) {
    return std::ranges::count(test.findings, one.finding.Signature(), &Finding::Signature) != 0;
  });
  for (const FindingGroup& group : GroupFindings(found)) text += FormatGroup(group, result);
  return text;
}

std::string FormatBaselineVerdict(const OperatorResult& result) {
  std::string text;
  for (const TrackedFinding& one : result.findings) {
    if (one.standing == Standing::kFixed) text += FormatTracked(one);
  }
  const size_t known = CountGroups(GroupFindings(result.findings)).known;
  return known == 0 ? text
                    : fmt::format("{}{}: {} in the baseline\n", text, result.op, Counted(known, "known finding"));
}

std::string FormatCheckedOperator(const OperatorResult& result) {
  if (!result.error.empty()) return ValidUtf8(fmt::format("ERROR {}: {}\n", result.title, result.error));
  std::string text = FormatOpenFindings(result) + FormatOtherResults(result);
  for (const Orphan& orphan : result.orphans) {
    text += fmt::format("{}: orphan golden \"{}\" has no case; {}\n", ShortPath(orphan.file), orphan.name,
                        orphan.removed ? "removed" : "remove it with --update --prune");
  }
  for (const std::string& note : NotesToPrint(result)) text += fmt::format("{}: note: {}\n", result.op, note);
  text += FormatKernelState(result);
  const bool has_gap = result.interrupted || std::ranges::any_of(result.not_tested, &Untested::required);
  return ValidUtf8(text + FormatBaselineVerdict(result) +
                   fmt::format("{} {}: {}{}\n", StatusWord(result.ExitStatus()), result.title, WhatRan(result),
                               has_gap ? ", but not everything was tested" : ""));
}

}  // namespace tilecheck
