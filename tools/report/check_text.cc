#include "tools/report/check_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/files/json.h"
#include "tools/report/finding_groups.h"
#include "tools/report/kernel_summary.h"
#include "tools/report/phrases.h"
#include "tools/report/renderers.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

// The fuzzer's cases are in no file of the user's, so they are spelled out.
std::string FormatSearchFindings(const GateTest& test, const OperatorResult& result, std::set<std::string>& shown) {
  std::vector<TrackedFinding> found;
  for (const TrackedFinding& one : result.findings) {
    const std::string signature = one.finding.Signature();
    if (std::ranges::count(test.findings, signature, &Finding::Signature) == 0) continue;
    if (one.finding.Gates() || shown.insert(signature).second) found.push_back(one);
  }
  std::string text;
  for (const FindingGroup& group : GroupFindings(found)) {
    const TrackedFinding& first = group.first;
    text += FormatFinding(first.finding);
    if (first.finding.Gates()) text += fmt::format("  case: {}\n", first.smallest_case);
    if (first.finding.Gates() && !first.replay.empty()) text += fmt::format("  replay: {}\n", first.replay);
    text += FormatOtherPlaces(group);
  }
  return text;
}

const char* StatusWord(RunStatus status) { return status == RunStatus::kClean ? "ok  " : "FAIL"; }

}  // namespace

std::string FormatTest(const GateTest& test, const OperatorResult& result, std::set<std::string>& shown) {
  if (test.kind == GateTest::Kind::kSearch || test.kind == GateTest::Kind::kRecheck)
    return FormatSearchFindings(test, result, shown);
  std::string text;
  if (!test.unsupported.empty())
    text += fmt::format("calls {}, which tilecheck does not implement\n", test.unsupported);
  for (const Finding& finding : test.findings) {
    if (finding.Gates() || shown.insert(finding.Signature()).second) text += FormatFinding(finding);
  }
  return text + TestDetails(test);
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
  std::string text;
  std::set<std::string> shown;
  for (const GateTest& test : result.tests) {
    const std::string details = FormatTest(test, result, shown);
    if (details.empty()) continue;
    text += fmt::format("{}: {} \"{}\" on {}{}\n{}", result.op, ToString(test.kind), test.name, test.profile,
                        test.ExitStatus() == RunStatus::kClean ? "" : " FAILED", Indent(details, 2));
  }
  for (const Orphan& orphan : result.orphans) {
    text += fmt::format("{}: orphan golden \"{}\" has no case; {}\n", ShortPath(orphan.file), orphan.name,
                        orphan.removed ? "removed" : "remove it with --update --prune");
  }
  for (const std::string& note : NotesToPrint(result)) text += fmt::format("{}: note: {}\n", result.op, note);
  if (const std::string kernel = DescribeKernelRuns(result.kernel); !kernel.empty())
    text += fmt::format("{}: {}\n", result.op, kernel);
  const bool has_gap = std::ranges::any_of(result.not_tested, &Untested::required);
  return ValidUtf8(text + FormatBaselineVerdict(result) +
                   fmt::format("{} {}: {}{}\n", StatusWord(result.ExitStatus()), result.title, WhatRan(result),
                               has_gap ? ", but not everything was tested" : ""));
}

}  // namespace tilecheck
