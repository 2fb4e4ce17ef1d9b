#include "tools/report/page/operator_table.h"

#include <fmt/ranges.h>

#include <map>
#include <set>

#include "harness/files/text_file.h"
#include "tools/app/spec/run_spec.h"
#include "tools/report/finding_groups.h"
#include "tools/report/kernel_summary.h"
#include "tools/report/page/markup.h"
#include "tools/report/phrases.h"

namespace tilecheck {
namespace {

// For a figure that this run has not measured. It sorts below every number.
constexpr const char* kDashCell = R"(<td data-value="-1">-</td>)";

std::string PercentCell(uint64_t part, uint64_t whole) {
  return whole == 0 ? kDashCell : Html(R"(<td data-value="{0:.3f}">{0:.1f}%</td>)", Percent(part, whole));
}

std::string CountCell(uint64_t count, const std::string& suffix = "") {
  return Html(R"(<td data-value="{0}">{0}{1}</td>)", count, suffix);
}

// The state, and under it the beginning of what is missing. The card has all of it.
std::string KernelCell(const OperatorResult& result) {
  const KernelState state = KernelStateOf(result);
  std::vector<std::string> gaps;
  gaps.reserve(state.gaps.size());
  for (const KernelGap& gap : state.gaps)
    gaps.push_back(gap.missing.empty() ? gap.reason : "missing " + NamesOfGap(gap));
  const std::string missing = OneLine(JoinNames(gaps, ListLength::kWhole));
  return Html(R"(<td data-value="{}">)", static_cast<int>(state.checked)) + Tag(ToString(state.checked)) +
         (gaps.empty() ? "" : Html(R"( <small title="{0}">{0}</small>)", missing)) + "</td>";
}

std::string OperatorRow(const OperatorResult& result, const std::string& anchor) {
  const SearchTotals sum = result.Totals();
  const Reach lines{.sources = result.lines};
  const uint64_t declared = result.searches.size() == 1 ? result.searches[0].reach.declared_keys : 0;
  const auto if_fuzzed = [&](const std::string& cell) { return sum.executions == 0 ? kDashCell : cell; };
  const auto if_kernel_ran = [&](uint64_t plans) {
    return result.kernel.ran + result.kernel.inexact == 0 ? kDashCell : CountCell(plans);
  };
  return "<tr " + OperatorFilterData(result) +
         Html(R"(><td><a href="#{}">{}</a></td><td data-value="{}">)", anchor,
              result.op.empty() ? result.title : result.op, static_cast<int>(StatusAsTarget(result))) +
         StatusTag(result) + "</td>" + KernelCell(result) +
         Html("<td>{}</td>", JoinNames(ChipsOf(result), ListLength::kWhole)) + if_kernel_ran(result.kernel.ran) +
         if_kernel_ran(result.kernel.inexact) + CountCell(CountGroups(GroupFindings(result.findings)).Gating()) +
         PercentCell(lines.CoveredLines(), lines.TotalLines()) +
         if_fuzzed(CountCell(sum.tiling_keys.size(), declared == 0 ? "" : fmt::format(" of {}", declared))) +
         PercentCell(sum.accepted, sum.executions) + if_fuzzed(CountCell(sum.executions)) +
         if_fuzzed(Html(R"(<td data-value="{0:.1f}">{0:.1f}</td>)", sum.seconds)) + "</tr>\n";
}

}  // namespace

std::vector<std::string> ChipsOf(const OperatorResult& result) {
  std::set<std::string> chips;
  for (const SearchFigures& search : result.searches) chips.insert(search.profile);
  for (const GateTest& test : result.tests) chips.insert(test.profile);
  chips.erase("");
  return {chips.begin(), chips.end()};
}

std::vector<std::string> OperatorAnchors(const RunReport& report) {
  std::vector<std::string> anchors;
  std::map<std::string, size_t> uses;
  for (const OperatorResult& result : report.operators) {
    const bool per_chip = report.command == RunReport::Command::kCampaign && !result.searches.empty();
    ++uses[anchors.emplace_back(SafeFileName("op-" + result.op + (per_chip ? "-" + result.searches[0].profile : "")))];
  }
  // Two folders can define the same type.
  for (size_t i = 0; i < anchors.size(); ++i) {
    if (uses[anchors[i]] > 1)
      anchors[i] += "-" + ContentHash(RelativeTo(report.operators[i].folder, report.root)).substr(0, 6);
  }
  return anchors;
}

std::string OperatorFilterData(const OperatorResult& result) {
  return Html(R"(data-operator="{}" data-chip="{}" data-kernel="{}")", result.op,
              fmt::format("{}", fmt::join(ChipsOf(result), "\n")), ToString(KernelStateOf(result).checked));
}

std::string StatusTag(const OperatorResult& result) {
  const TargetStatus status = StatusAsTarget(result);
  const bool only_tests_fail = status == TargetStatus::kIncomplete && result.ExitStatus() == RunStatus::kFailed;
  // Green is kept for an operator whose kernel was checked too.
  if (status == TargetStatus::kClean && KernelStateOf(result).checked != KernelChecked::kFully)
    return Tag(ToString(status), "advisory");
  return Tag(only_tests_fail ? "failed" : ToString(status));
}

std::string OperatorTable(const RunReport& report) {
  const std::vector<std::string> anchors = OperatorAnchors(report);
  std::string table =
      R"(<h2 id="operators">Operators</h2><div class="scroll" tabindex="0"><table id="table"><thead><tr>)";
  for (const char* title : {"Operator", "Status", "Kernel", "Chip", "Exact runs", "Inexact runs", "Findings",
                            "Lines covered", "Keys reached", "Accepted", "Cases fuzzed", "Seconds"})
    table += Html(R"(<th><button type="button">{}</button></th>)", title);
  table += "</tr></thead><tbody>\n";
  for (size_t i = 0; i < anchors.size(); ++i) table += OperatorRow(report.operators[i], anchors[i]);
  return table + "</tbody></table></div>\n";
}

}  // namespace tilecheck
