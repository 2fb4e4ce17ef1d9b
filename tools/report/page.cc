#include <fmt/format.h>

#include <algorithm>

#include "harness/files/json.h"
#include "tools/report/html.h"
#include "tools/report/page_assets.h"
#include "tools/report/phrases.h"
#include "tools/report/reach_charts.h"
#include "tools/report/renderers.h"
#include "tools/report/text.h"
#include "tools/spec/run_spec.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMostOpenFindings = 10;

template <class Value>
auto AsText(const Value& value) {
  if constexpr (std::is_arithmetic_v<Value>) {
    return value;
  } else {
    return EscapeHtml(ValidUtf8(std::string(value)));
  }
}

/// The pattern is markup, and every argument is text.
template <class... Values>
std::string Html(const char* pattern, const Values&... values) {
  return fmt::format(fmt::runtime(pattern), AsText(values)...);
}

const SearchFigures& Search(const OperatorResult& result) {
  static const SearchFigures kNone;
  return result.searches.empty() ? kNone : result.searches[0];
}

std::string UntestedList(const RunReport& report) {
  std::string html;
  for (const Untested& untested : report.AllUntested())
    html += Html("<li>{}: {}</li>", NameOf(untested), untested.reason);
  return html.empty() ? "" : "<h2>Not tested</h2><ul>" + html + "</ul>";
}

double Share(uint64_t part, uint64_t whole) {
  return whole == 0 ? -1 : 100 * static_cast<double>(part) / static_cast<double>(whole);
}

std::string PercentText(double share) { return share < 0 ? "-" : fmt::format("{:.1f}%", share); }

std::string Tag(const std::string& text) {
  return Html(R"(<span class="tag {}">{}</span>)", text.substr(0, text.find(' ')), text);
}

template <class Value>
std::string Cell(Value value, const std::string& text) {
  return Html(R"(<td data-value="{}">{}</td>)", value, text);
}

std::string Totals(const RunReport& results) {
  uint64_t gating[3] = {};
  for (const TrackedFinding& tracked : results.AllFindings())
    gating[static_cast<size_t>(tracked.standing)] += tracked.finding.Gates() ? 1 : 0;
  Progress sum;
  size_t incomplete = 0;
  for (const OperatorResult& result : results.operators) {
    sum.executions += Search(result).fuzzing.counts.executions;
    sum.covered_lines += Search(result).reach.CoveredLines();
    sum.total_lines += Search(result).reach.TotalLines();
    incomplete += result.error.empty() ? 0 : 1;
  }
  const auto box = [](const char* style, uint64_t count, const std::string& label) {
    return Html(R"(<div><b class="{}">{}</b>{}</div>)", count == 0 ? "" : style, count, label);
  };
  return R"(<div class="totals">)" + box("new", gating[0], "new findings") + box("known", gating[1], "known findings") +
         box("fixed", gating[2], "fixed findings") +
         box("incomplete", incomplete, fmt::format("of {} incomplete", Counted(results.operators.size(), "target"))) +
         Html("<div><b>{}</b>of {} lines covered</div>", PercentText(Share(sum.covered_lines, sum.total_lines)),
              sum.total_lines) +
         box("", sum.executions, "cases run") + "</div>\n";
}

std::string Row(const OperatorResult& result, size_t number) {
  const Reach& reach = Search(result).reach;
  const auto gating = std::ranges::count_if(result.findings, [](const TrackedFinding& tracked) {
    return tracked.finding.Gates() && tracked.standing != Standing::kFixed;
  });
  const double coverage = Share(reach.CoveredLines(), reach.TotalLines());
  const double accepted = Share(Search(result).fuzzing.counts.accepted, Search(result).fuzzing.counts.executions);
  const size_t keys = reach.tiling_keys.size();
  return Html(R"(<tr><td><a href="#target-{}">{}</a></td><td>{}</td><td data-value="{}">)", number, result.op,
              Search(result).profile, static_cast<int>(StatusAsTarget(result))) +
         Tag(ToString(StatusAsTarget(result))) + "</td>" + Cell(gating, std::to_string(gating)) +
         Cell(coverage, PercentText(coverage)) +
         Cell(keys,
              reach.declared_keys == 0 ? std::to_string(keys) : fmt::format("{} of {}", keys, reach.declared_keys)) +
         Cell(accepted, PercentText(accepted)) +
         Cell(Search(result).fuzzing.counts.executions, std::to_string(Search(result).fuzzing.counts.executions)) +
         Cell(Search(result).fuzzing.seconds, fmt::format("{:.1f}", Search(result).fuzzing.seconds)) + "</tr>\n";
}

std::string Table(const RunReport& results) {
  std::string html = R"(<h2>Operators</h2><div class="scroll"><table><thead><tr>)";
  for (const char* title :
       {"Operator", "Chip", "Status", "Findings", "Coverage", "Keys reached", "Accepted", "Cases", "Seconds"})
    html += Html("<th><button>{}</button></th>", title);
  html += "</tr></thead><tbody>\n";
  for (size_t i = 0; i < results.operators.size(); ++i) html += Row(results.operators[i], i);
  return html + "</tbody></table></div>\n";
}

std::string FindingCard(const TrackedFinding& tracked, const fs::path& root, bool open) {
  const Finding& finding = tracked.finding;
  std::string html = Html(R"(<details class="finding"{}><summary>)", open ? " open" : "") +
                     Tag(ToString(tracked.standing)) +
                     Html(" <b>{}</b> in {} <small>{}</small></summary><p>{} <small>({}, {} input, on {})</small></p>",
                          tracked.identity.kind, tracked.identity.op, RelativeTo(finding.location, root),
                          finding.message, ToString(finding.severity), ToString(finding.input_class),
                          fmt::format("{}", fmt::join(tracked.profiles, ", ")));
  std::string excerpt;
  uint64_t number = tracked.excerpt_start;
  for (const std::string& line : tracked.excerpt) {
    const bool faulty = number == SourcePlace::Of(finding).line;
    excerpt += Html(faulty ? "<mark>{:5} {}</mark>\n" : "{:5} {}\n", number++, line);
  }
  if (!excerpt.empty()) html += "<pre>" + excerpt + "</pre>";
  html += Html("<p>Smallest case: <code>{}</code></p>", tracked.smallest_case);
  if (!tracked.replay.empty()) html += Html(R"(<pre class="replay">{}</pre>)", tracked.replay);
  return html + "</details>\n";
}

std::string Findings(const RunReport& summary) {
  std::string gating;
  std::string others;
  size_t other_count = 0;
  size_t opened = 0;
  for (const TrackedFinding& tracked : summary.AllFindings()) {
    const bool gates = tracked.finding.Gates();
    const bool open = gates && tracked.standing == Standing::kNew && opened++ < kMostOpenFindings;
    (gates ? gating : others) += FindingCard(tracked, summary.root, open);
    other_count += gates ? 0 : 1;
  }
  std::string html = "<h2>Findings</h2>\n" + (gating.empty() ? "<p>No errors on legal or large inputs.</p>" : gating);
  if (others.empty()) return html;
  return html +
         Html(
             "<details><summary>{} more that do not gate: warnings, and errors on empty or out-of-contract "
             "inputs</summary>",
             other_count) +
         others + "</details>\n";
}

std::string UncoveredLines(const SourceCoverage& source, const fs::path& root) {
  if (source.uncovered.empty()) return "";
  const std::vector<std::string> lines = ReadSourceLines(source.file);
  std::string html =
      Html(R"(<details class="uncovered"><summary>{} <small>{} of {} not covered</small></summary><pre>)",
           RelativeTo(source.file, root), source.uncovered.size(),
           Counted(source.covered + source.uncovered.size(), "line"));
  for (const uint64_t line : source.uncovered)
    html += Html("{:5} {}\n", line, line - 1 < lines.size() ? lines[line - 1] : "");
  return html + "</pre></details>\n";
}

std::string TargetCard(const OperatorResult& result, size_t number, const fs::path& root) {
  const SearchFigures& target = Search(result);
  std::string html = Html(R"(<details id="target-{}"><summary><b>{}</b> {} <small>{}</small> )", number, result.op,
                          target.profile, RelativeTo(result.folder, root)) +
                     Tag(ToString(StatusAsTarget(result))) + "</summary>\n";
  if (!result.error.empty()) html += Html(R"(<pre class="error">{}</pre>)", result.error);
  for (const std::string& note : target.reach.notes) html += Html("<p><small>{}</small></p>", note);
  html += PlanCharts(target.reach.plans) + CoverageChart({&target}, Chart().width);
  std::string uncovered;
  for (const SourceCoverage& source : target.reach.sources) uncovered += UncoveredLines(source, root);
  return html + (uncovered.empty() ? "" : "<h3>Uncovered lines</h3>" + uncovered) + "</details>\n";
}

}  // namespace

std::string FormatHtml(const RunReport& results) {
  constexpr int kPageWidth = 1100;
  std::vector<const SearchFigures*> targets;
  std::string cards;
  for (const OperatorResult& result : results.operators) {
    cards += TargetCard(result, targets.size(), results.root);
    targets.push_back(&Search(result));
  }
  const std::string coverage = CoverageChart(targets, kPageWidth);
  return Html(R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title><style>)",
              results.Title()) +
         kPageStyle + Html("</style></head><body>\n<h1>{}</h1>\n", results.Title()) + Totals(results) + Table(results) +
         Findings(results) + UntestedList(results) +
         (coverage.empty() ? "" : "<h2>Coverage over time</h2>\n" + coverage) + "<h2>Plans and uncovered lines</h2>\n" +
         cards + "<script>" + kPageScript + "</script></body></html>\n";
}

}  // namespace tilecheck
