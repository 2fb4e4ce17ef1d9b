#include "tools/report/page/operator_cards.h"

#include <algorithm>
#include <set>

#include "tools/app/spec/run_spec.h"
#include "tools/report/kernel_summary.h"
#include "tools/report/page/markup.h"
#include "tools/report/page/operator_table.h"
#include "tools/report/page/reach_charts.h"
#include "tools/report/phrases.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

// The sources of a large campaign would fill hundreds of megabytes, so its operators share this many lines.
constexpr size_t kSourceLinesOnPage = 150'000;
constexpr size_t kLeastSourceLines = 40;
constexpr size_t kRejectionsOnPage = 5;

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

// The last row holds all that the rows above it do not, so that the column adds up to the caption.
std::string RejectionTable(const FuzzReport& fuzzing) {
  if (fuzzing.rejections.empty()) return "";
  const uint64_t not_accepted = fuzzing.counts.executions - fuzzing.counts.accepted;
  std::string html = Html(
      R"(<table class="case rejections"><caption>Why {} not accepted</caption><tr><th>Cases</th><th>Reason</th></tr>)",
      not_accepted == 1 ? "1 case was" : fmt::format("{} cases were", not_accepted));
  uint64_t shown = 0;
  for (size_t i = 0; i < std::min(fuzzing.rejections.size(), kRejectionsOnPage); ++i) {
    const Rejection& rejection = fuzzing.rejections[i];
    html += Html("<tr><td>{}</td><td>{}</td></tr>", rejection.count, ShortReason(rejection.reason));
    shown += rejection.count;
  }
  if (shown < not_accepted) html += Html("<tr><td>{}</td><td>All other reasons</td></tr>", not_accepted - shown);
  return html + "</table>";
}

std::string KernelView(const OperatorResult& result, const KernelState& state) {
  const std::string runs = DescribeKernelRuns(result.kernel);
  std::string html =
      Html("<p><b>The kernel was {}.</b> {}</p>", ToString(state.checked), runs.empty() ? "" : runs + ".");
  if (state.gaps.empty()) return html;
  html += R"(<ul class="gaps">)";
  for (const KernelGap& gap : state.gaps) {
    html += "<li>" + (gap.missing.empty() ? "" : Html("<b>{}</b>: ", JoinNames(gap.missing, ListLength::kWhole))) +
            Html("{}</li>", gap.Explanation());
  }
  return html + "</ul>";
}

std::string SearchView(const SearchFigures& search, bool say_chip) {
  const Reach& reach = search.reach;
  std::string html = say_chip ? Html("<h3>On {}</h3>", search.profile) : "";
  html += ListOf("Tiling keys that no plan had", reach.missed_keys) +
          ListOf("Dtype columns of which no case was accepted", reach.missed_columns);
  html += RejectionTable(search.fuzzing);
  return html + R"(<div class="charts">)" + PlanCharts(reach.plans) + CoverageChart({&search}) + "</div>";
}

std::string OperatorCard(const OperatorResult& result, const std::string& anchor, const RunReport& report) {
  std::string body = Html(R"(<p>{}. <a href="#{}">Link to this operator</a></p>)", WhatRan(result), anchor);
  if (!result.error.empty()) body += Html(R"(<pre class="error">{}</pre>)", result.error);
  const KernelState kernel = KernelStateOf(result);
  body += KernelView(result, kernel);
  for (const std::string& note : result.notes) body += Html("<p><small>{}</small></p>", note);
  for (const SearchFigures& search : result.searches) body += SearchView(search, result.searches.size() > 1);
  const size_t room = std::max(kSourceLinesOnPage / report.operators.size() / std::max<size_t>(result.lines.size(), 1),
                               kLeastSourceLines);
  for (const SourceCoverage& source : result.lines) body += SourceView(source, report.root, room);
  return LazyDetails(Html(R"(class="operator" id="{}" )", anchor) + OperatorFilterData(result),
                     StatusTag(result) + " " + Tag("kernel " + ToString(kernel.checked), ToString(kernel.checked)) +
                         Html(" <b>{}</b> <small>{}</small>", result.title, RelativeTo(result.folder, report.root)),
                     body);
}

}  // namespace

std::string OperatorCards(const RunReport& report) {
  const std::vector<std::string> anchors = OperatorAnchors(report);
  std::string cards;
  std::vector<const SearchFigures*> searches;
  for (size_t i = 0; i < anchors.size(); ++i) {
    cards += OperatorCard(report.operators[i], anchors[i], report);
    for (const SearchFigures& search : report.operators[i].searches) searches.push_back(&search);
  }
  const std::string over_time = CoverageChart(searches);
  return (over_time.empty() ? "" : "<h2>Coverage over time</h2>" + over_time) +
         R"(<h2 id="coverage">What each operator reached</h2>)" + cards;
}

}  // namespace tilecheck
