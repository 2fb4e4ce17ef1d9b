// A run's report as a terminal shows it.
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

constexpr size_t kRejectionsShown = 3;

std::string FormatFuzzedGroup(const FindingGroup& group) {
  const TrackedFinding& first = group.first;
  std::string text = FormatFinding(first.finding);
  for (const Case& call : first.cases)
    text += fmt::format("  case on {}: {}\n", first.profiles[0], OneLine(ToString(call)));
  return fmt::format("{}{}  {}\n{}\n", text, FormatOtherChips(first), first.replay, FormatOtherPlaces(group));
}

std::string FormatSearch(const std::string& op, const SearchFigures& search) {
  const FuzzCounts& counts = search.fuzzing.counts;
  const uint64_t declared = search.reach.declared_keys;
  std::string text =
      fmt::format("{} on {}: {} in {:.1f} s, {:.0f}% accepted, {}{}, corpus of {}\n", op, search.profile,
                  Counted(counts.executions, "execution"), search.fuzzing.seconds,
                  Percent(counts.accepted, counts.executions), Counted(counts.keys, "tiling key"),
                  declared != 0 ? fmt::format(" of {} declared", declared) : "", Counted(search.corpus, "case"));
  const std::vector<Rejection>& rejections = search.fuzzing.rejections;
  for (size_t i = 0; i < std::min(rejections.size(), kRejectionsShown); ++i) {
    text += fmt::format("  {:>4.1f}% {}\n", Percent(rejections[i].count, counts.executions),
                        ShortReason(rejections[i].reason));
  }
  return text;
}

std::string FormatLineCoverage(const OperatorResult& result) {
  std::string text;
  for (const SourceCoverage& source : result.lines) {
    const size_t lines = source.covered + source.uncovered.size();
    text += fmt::format("  {:>5.1f}% of {:>4}  {}\n", Percent(source.covered, lines), lines, ShortPath(source.file));
  }
  return text.empty() ? "" : "Lines of the tiling sources that the corpus runs:\n" + text;
}

std::string FuzzText(const RunReport& report) {
  const std::vector<FindingGroup> groups = GroupFindings(report.AllFindings());
  std::string text;
  for (const FindingGroup& group : groups) text += FormatFuzzedGroup(group);
  for (const OperatorResult& result : report.operators) {
    for (const SearchFigures& search : result.searches) text += FormatSearch(result.op, search);
    text += FormatLineCoverage(result) + FormatKernelState(result);
  }
  return text + FormatUntested(WithoutKernelGaps(report.AllUntested())) +
         fmt::format("{}, {} gating (--seed {})\n", Counted(groups.size(), "finding"), CountGroups(groups).Gating(),
                     report.seed);
}

// A known finding was shown whole by the run that found it. It gets one line for as long as it fails the campaign.
std::string FormatStillFailing(const TrackedFinding& tracked) {
  const std::string whole = FormatTracked(tracked);
  return whole.substr(0, whole.find('\n')) + (tracked.untried ? " (not tried in this run)\n" : "\n");
}

// The findings that fail the campaign and the fixed ones, what was not fuzzed, and the totals.
std::string CampaignText(const RunReport& report) {
  const std::vector<FindingGroup> groups = GroupFindings(report.AllFindings());
  std::string text;
  for (const FindingGroup& group : groups) {
    if (!group.first.finding.Gates() || group.first.excused) continue;
    text += group.first.standing == Standing::kKnown ? FormatStillFailing(group.first)
                                                     : FormatTracked(group.first) + FormatOtherPlaces(group);
  }
  for (const OperatorResult& result : report.operators) {
    if (!result.error.empty()) text += fmt::format("ERROR {}: {}\n", result.title, result.error);
  }
  const GroupCounts counts = CountGroups(groups);
  return text + FormatUntested(report.AllUntested()) + FormatKernelCounts(report) +
         fmt::format("run {}: {} of {} clean; gating findings: {}; {} more that do not gate\n", report.run,
                     std::ranges::count(report.operators, RunStatus::kClean, &OperatorResult::ExitStatus),
                     Counted(report.operators.size(), "target"), ToString(counts), counts.not_gating);
}

// Each operator has been printed with the gaps of its kernel.
std::string CheckText(const RunReport& report) {
  std::string not_tested = FormatUntested(WithoutKernelGaps(report.AllUntested()));
  if (report.operators.size() == 1) return not_tested;
  return not_tested + (report.operators.empty() ? "" : FormatKernelCounts(report)) +
         fmt::format("{} of {} passed\n",
                     std::ranges::count(report.operators, RunStatus::kClean, &OperatorResult::ExitStatus),
                     Counted(report.operators.size(), "operator"));
}

}  // namespace

std::string FormatProgress(const std::string& profile, const FuzzCounts& counts) {
  return fmt::format("{}: {}, {:.0f}% accepted, {}, {}, {}", profile, Counted(counts.executions, "execution"),
                     Percent(counts.accepted, counts.executions), Counted(counts.edges, "edge"),
                     Counted(counts.keys, "key"), Counted(counts.suspects, "suspect"));
}

std::string FormatUntested(const std::vector<Untested>& not_tested) {
  std::string text;
  for (const UntestedGroup& group : GroupUntested(not_tested)) {
    // What is only listed may run to thousands of names. What makes the run incomplete is never cut short.
    text += fmt::format("{}: {}: {}\n", group.required ? "NOT TESTED" : "not tested",
                        JoinNames(group.names, group.required ? ListLength::kWhole : ListLength::kShort), group.reason);
  }
  return ValidUtf8(text);
}

std::string FormatReportText(const RunReport& report) {
  switch (report.command) {
    case RunReport::Command::kCheck: return ValidUtf8(CheckText(report));
    case RunReport::Command::kFuzz: return ValidUtf8(FuzzText(report));
    case RunReport::Command::kCampaign: return ValidUtf8(CampaignText(report));
  }
  return "";
}

}  // namespace tilecheck
