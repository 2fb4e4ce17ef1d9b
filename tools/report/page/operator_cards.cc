#include "tools/report/page/operator_cards.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "harness/files/text_file.h"
#include "tools/app/spec/run_spec.h"
#include "tools/report/finding_groups.h"
#include "tools/report/kernel_summary.h"
#include "tools/report/page/markup.h"
#include "tools/report/page/reach_charts.h"
#include "tools/report/phrases.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

// The sources of a large campaign would fill hundreds of megabytes, so its operators share this many lines.
constexpr size_t kSourceLinesOnPage = 150'000;
constexpr size_t kLeastSourceLines = 40;
constexpr size_t kRejectionsOnPage = 5;

std::string PercentCell(uint64_t part, uint64_t whole) {
  if (whole == 0) return R"(<td data-value="-1">-</td>)";
  return Html(R"(<td data-value="{0:.3f}">{0:.1f}%</td>)", Percent(part, whole));
}

std::string StatusWord(const OperatorResult& result) {
  const TargetStatus status = StatusAsTarget(result);
  return status == TargetStatus::kIncomplete && result.ExitStatus() == RunStatus::kFailed ? "failed" : ToString(status);
}

std::string OperatorFilterData(const OperatorResult& result) {
  return Html(R"(data-operator="{}" data-chip="{}")", result.op, fmt::format("{}", fmt::join(ChipsOf(result), "\n")));
}

std::string OperatorRow(const OperatorResult& result, const std::string& anchor) {
  const SearchTotals sum = result.Totals();
  const Reach lines{.sources = result.lines};
  const uint64_t declared = result.searches.size() == 1 ? result.searches[0].reach.declared_keys : 0;
  const size_t gating = CountGroups(GroupFindings(result.findings)).Gating();
  return "<tr " + OperatorFilterData(result) +
         Html(R"(><td><a href="#{}">{}</a></td><td>{}</td><td data-value="{}">)", anchor,
              result.op.empty() ? result.title : result.op, fmt::format("{}", fmt::join(ChipsOf(result), ", ")),
              static_cast<int>(StatusAsTarget(result))) +
         Tag(StatusWord(result)) + Html(R"(</td><td data-value="{0}">{0}</td>)", gating) +
         PercentCell(lines.CoveredLines(), lines.TotalLines()) +
         Html(R"(<td data-value="{0}">{0}{1}</td>)", sum.tiling_keys.size(),
              declared == 0 ? "" : fmt::format(" of {}", declared)) +
         PercentCell(sum.accepted, sum.executions) +
         Html(R"(<td data-value="{0}">{0}</td><td data-value="{1}">{1}</td><td data-value="{2:.1f}">{2:.1f}</td></tr>)",
              sum.executions, result.kernel.ran + result.kernel.inexact, sum.seconds) +
         "\n";
}

// The whole file if `room` allows, and otherwise as many of the missed lines as fit, each with its neighbours.
std::string SourceView(const SourceCoverage& source, const std::filesystem::path& root, size_t room) {
  const std::vector<std::string> lines = ReadSourceLines(source.file);
  const std::set<uint64_t> missed(source.uncovered.begin(), source.uncovered.end());
  const bool whole = lines.size() <= room;
  std::string text;
  size_t last_shown = 0;
  for (size_t number = 1; number <= lines.size() && room > 0; ++number) {
    if (!whole && !missed.contains(number - 1) && !missed.contains(number) && !missed.contains(number + 1)) continue;
    if (number != last_shown + 1) text += "  ...\n";
    text += Html(missed.contains(number) ? "<mark>{:5} {}</mark>\n" : "{:5} {}\n", number, lines[number - 1]);
    last_shown = number;
    --room;
  }
  const auto left_out = std::distance(missed.upper_bound(last_shown), missed.end());
  if (left_out != 0)
    text += fmt::format("  ... and {} more missed lines, which `tilecheck fuzz --coverage --html` shows\n", left_out);
  return Html(R"(<details class="uncovered"><summary>{} <small>{} of {} missed; they are marked</small></summary>)",
              RelativeTo(source.file, root), missed.size(), Counted(source.covered + missed.size(), "line")) +
         R"(<pre class="source" tabindex="0">)" + text + "</pre></details>";
}

template <class Items>
std::string ListOf(const char* title, const Items& items) {
  std::string html;
  for (const auto& item : items) html += Html("<li><code>{}</code></li>", item);
  return html.empty() ? "" : Html("<h4>{}</h4>", title) + R"(<ul class="inline">)" + html + "</ul>";
}

std::string SearchView(const SearchFigures& search, bool say_chip) {
  const Reach& reach = search.reach;
  std::string html = say_chip ? Html("<h3>On {}</h3>", search.profile) : "";
  html += ListOf("Tiling keys that no plan had", reach.missed_keys) +
          ListOf("Dtype columns of which no case was accepted", reach.missed_columns);
  const std::vector<Rejection>& rejections = search.fuzzing.rejections;
  if (!rejections.empty())
    html += R"(<table class="case"><caption>The commonest rejections</caption><tr><th>Cases</th><th>Reason</th></tr>)";
  for (size_t i = 0; i < std::min(rejections.size(), kRejectionsOnPage); ++i)
    html += Html("<tr><td>{}</td><td>{}</td></tr>", rejections[i].count, ShortReason(rejections[i].reason));
  if (!rejections.empty()) html += "</table>";
  return html + R"(<div class="charts">)" + PlanCharts(reach.plans) + CoverageChart({&search}) + "</div>";
}

std::string OperatorCard(const OperatorResult& result, const std::string& anchor, const RunReport& report) {
  std::string body = Html(R"(<p>{}. <a href="#{}">Link to this operator</a></p>)", WhatRan(result), anchor);
  if (!result.error.empty()) body += Html(R"(<pre class="error">{}</pre>)", result.error);
  const std::string kernel = DescribeKernelRuns(result.kernel);
  body += Html("<p>{}.</p>", kernel.empty() ? "No plan was run through the kernel" : kernel);
  for (const std::string& note : result.notes) body += Html("<p><small>{}</small></p>", note);
  for (const SearchFigures& search : result.searches) body += SearchView(search, result.searches.size() > 1);
  const size_t room = std::max(kSourceLinesOnPage / report.operators.size() / std::max<size_t>(result.lines.size(), 1),
                               kLeastSourceLines);
  for (const SourceCoverage& source : result.lines) body += SourceView(source, report.root, room);
  return LazyDetails(Html(R"(class="operator" id="{}" )", anchor) + OperatorFilterData(result),
                     Tag(StatusWord(result)) +
                         Html(" <b>{}</b> <small>{}</small>", result.title, RelativeTo(result.folder, report.root)),
                     body);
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

std::string OperatorsSection(const RunReport& report) {
  const std::vector<std::string> anchors = OperatorAnchors(report);
  std::string table =
      R"(<h2 id="operators">Operators</h2><div class="scroll" tabindex="0"><table id="table"><thead><tr>)";
  for (const char* title : {"Operator", "Chip", "Status", "Findings", "Lines covered", "Keys reached", "Accepted",
                            "Cases fuzzed", "Kernel runs", "Seconds"})
    table += Html(R"(<th><button type="button">{}</button></th>)", title);
  table += "</tr></thead><tbody>\n";
  std::string cards;
  std::vector<const SearchFigures*> searches;
  for (size_t i = 0; i < anchors.size(); ++i) {
    table += OperatorRow(report.operators[i], anchors[i]);
    cards += OperatorCard(report.operators[i], anchors[i], report);
    for (const SearchFigures& search : report.operators[i].searches) searches.push_back(&search);
  }
  const std::string over_time = CoverageChart(searches);
  return table + "</tbody></table></div>\n" + (over_time.empty() ? "" : "<h2>Coverage over time</h2>" + over_time) +
         R"(<h2 id="coverage">What each operator reached</h2>)" + cards;
}

}  // namespace tilecheck
