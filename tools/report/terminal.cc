// A run's report as a terminal shows it.
#include <fmt/format.h>
#include <fmt/ranges.h>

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
// What only is listed may run to thousands of names. What makes the run incomplete is never cut short.
constexpr size_t kUntestedNamesShown = 4;

std::string FormatFuzzedGroup(const FindingGroup& group) {
  const TrackedFinding& first = group.first;
  std::string text = FormatFinding(first.finding);
  for (const Case& call : first.cases)
    text += fmt::format("  case on {}: {}\n", first.profiles[0], OneLine(ToString(call)));
  return fmt::format("{}  {}\n{}\n", text, first.replay, FormatOtherPlaces(group));
}

std::string FormatSearch(const std::string& op, const SearchFigures& search) {
  const FuzzCounts& counts = search.fuzzing.counts;
  const uint64_t declared = search.reach.declared_keys;
  std::string text =
      fmt::format("{} on {}: {} in {:.1f} s, {:.0f}% accepted, {}{}, corpus of {}\n", op, search.profile,
                  Counted(counts.executions, "execution"), search.fuzzing.seconds,
                  Percent(counts.accepted, counts.executions), Counted(counts.keys, "tiling key"),
                  declared != 0 ? fmt::format(" of {} declared", declared) : "", Counted(search.corpus, "case"));
  if (const std::string kernel = DescribeKernelRuns(search.kernel); !kernel.empty()) text += "  " + kernel + "\n";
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
    text += FormatLineCoverage(result);
  }
  return text + FormatUntested(report.AllUntested()) +
         fmt::format("{}, {} gating (--seed {})\n", Counted(groups.size(), "finding"), CountGroups(groups).Gating(),
                     report.seed);
}

// New and fixed findings, what was not fuzzed, and the totals.
std::string CampaignText(const RunReport& report) {
  const std::vector<FindingGroup> groups = GroupFindings(report.AllFindings());
  std::string text;
  for (const FindingGroup& group : groups) {
    if (group.first.finding.Gates() && group.first.standing != Standing::kKnown)
      text += FormatTracked(group.first) + FormatOtherPlaces(group);
  }
  for (const OperatorResult& result : report.operators) {
    if (!result.error.empty()) text += fmt::format("ERROR {}: {}\n", result.title, result.error);
  }
  const GroupCounts counts = CountGroups(groups);
  return text + FormatUntested(report.AllUntested()) +
         fmt::format("run {}: {} of {} clean; gating findings: {}; {} more that do not gate\n", report.run,
                     std::ranges::count(report.operators, RunStatus::kClean, &OperatorResult::ExitStatus),
                     Counted(report.operators.size(), "target"), ToString(counts), counts.not_gating);
}

std::string CheckText(const RunReport& report) {
  if (report.operators.size() == 1) return FormatUntested(report.AllUntested());
  return FormatUntested(report.AllUntested()) +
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
  for (UntestedGroup& group : GroupUntested(not_tested)) {
    if (!group.required && group.names.size() > kUntestedNamesShown + 1) {
      const size_t more = group.names.size() - kUntestedNamesShown;
      group.names.resize(kUntestedNamesShown);
      group.names.push_back(fmt::format("and {} more that --json lists", more));
    }
    text += fmt::format("{}: {}: {}\n", group.required ? "NOT TESTED" : "not tested", fmt::join(group.names, ", "),
                        group.reason);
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
