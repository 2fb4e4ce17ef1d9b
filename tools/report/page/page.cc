#include "tools/report/page/page.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "harness/model/names.h"
#include "tools/report/page/finding_cards.h"
#include "tools/report/page/markup.h"
#include "tools/report/page/operator_cards.h"
#include "tools/report/page/page_script.h"
#include "tools/report/page/page_style.h"
#include "tools/report/phrases.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

// Those that could not be built or run, and those that should have been tested and were passed over.
size_t OperatorsNotTested(const RunReport& report) {
  std::set<std::string> names;
  for (const OperatorResult& result : report.operators) {
    if (!result.error.empty()) names.insert(result.folder + " " + result.op);
  }
  for (const Untested& untested : report.AllUntested()) {
    if (untested.required && untested.what == Untested::What::kOperator) names.insert(untested.name);
  }
  return names.size();
}

std::string VerdictBanner(const RunReport& report, const GroupCounts& counts) {
  const std::string headline = Headline(report);
  const auto box = [](const char* style, const char* link, uint64_t count, const char* label) {
    return Html(R"(<a href="{}"><b class="{}">{}</b>{}</a>)", link, count == 0 ? "" : style, count, label);
  };
  Reach lines;
  uint64_t executions = 0;
  for (const OperatorResult& result : report.operators) {
    lines.sources.insert(lines.sources.end(), result.lines.begin(), result.lines.end());
    for (const SearchFigures& search : result.searches) executions += search.fuzzing.counts.executions;
  }
  std::string html = Html(R"(<header class="{}"><h1>{}</h1><p>{} &middot; {}{}</p></header><div class="totals">)",
                          headline.substr(0, headline.find(':')), headline, report.Title(), report.started,
                          report.commit.empty() ? "" : ", at commit " + report.commit.substr(0, 12));
  html += box("new", "#findings", counts.new_groups, "new findings") +
          box("known", "#findings", counts.known, "known findings") +
          box("fixed", "#findings", counts.fixed, "fixed findings") +
          box("incomplete", "#problems", OperatorsNotTested(report), "operators not tested");
  if (lines.TotalLines() != 0) {
    html += Html(R"(<a href="#coverage"><b>{:.1f}%</b>of {} lines covered</a>)",
                 Percent(lines.CoveredLines(), lines.TotalLines()), lines.TotalLines());
  }
  return html + (executions == 0 ? "" : box("", "#operators", executions, "cases fuzzed")) + "</div>\n";
}

std::string UntestedItems(const RunReport& report, bool required) {
  std::string items;
  for (const UntestedGroup& group : GroupUntested(report.AllUntested())) {
    if (group.required == required)
      items += Html("<li><b>{}</b>: {}</li>", fmt::format("{}", fmt::join(group.names, ", ")), group.reason);
  }
  return items;
}

// All that keeps the run from passing and is no finding. Each has its first line in view.
std::string ProblemsSection(const RunReport& report) {
  std::string items =
      report.interrupted ? "<li><b>The run was interrupted.</b> This page shows what it had done by then.</li>" : "";
  const std::vector<std::string> anchors = OperatorAnchors(report);
  const auto add = [&](size_t op, const char* what, const std::string& text) {
    const std::string first_line = text.substr(0, text.find('\n'));
    items +=
        Html(R"(<li><a href="#{}"><b>{}</b></a> {}: {})", anchors[op], report.operators[op].title, what, first_line);
    if (Trim(text) != Trim(first_line))
      items += Html("<details><summary>The whole message</summary><pre>{}</pre></details>", text);
    items += "</li>";
  };
  for (size_t i = 0; i < anchors.size(); ++i) {
    if (const std::string errors = ErrorsOf(report.operators[i]); !errors.empty()) add(i, "was not tested", errors);
    for (const Mismatch& mismatch : MismatchesOf(report.operators[i])) add(i, "failed", mismatch.message);
  }
  items += UntestedItems(report, true);
  return items.empty() ? "" : R"(<ul id="problems" tabindex="0">)" + items + "</ul>\n";
}

std::string Choice(const char* name, const char* label, const std::set<std::string>& values) {
  std::string html = Html(R"(<label>{}<select name="{}"><option value="">All</option>)", label, name);
  for (const std::string& value : values) html += Html(R"(<option value="{0}">{0}</option>)", value);
  return html + "</select></label>";
}

// It stays hidden where scripts do not run.
std::string FilterForm(const RunReport& report, const std::vector<TrackedFinding>& findings) {
  std::set<std::string> operators;
  std::set<std::string> chips;
  std::set<std::string> kinds;
  for (const OperatorResult& result : report.operators) {
    if (!result.op.empty()) operators.insert(result.op);
    for (const std::string& chip : ChipsOf(result)) chips.insert(chip);
  }
  for (const TrackedFinding& tracked : findings) kinds.insert(tracked.identity.kind);
  return R"(<form id="filter" role="search" hidden><label>Text<input name="text" type="search"></label>)" +
         Choice("operator", "Operator", operators) + Choice("chip", "Chip", chips) + Choice("kind", "Kind", kinds) +
         Choice("likelihood", "Likelihood", {"typical", "edge", "malformed"}) +
         Choice("standing", "Standing", {"new", "known", "fixed", "advisory"}) +
         R"(<output aria-live="polite"></output></form>)";
}

}  // namespace

std::string Headline(const RunReport& report) {
  if (report.ExitStatus() == RunStatus::kClean) return "PASSED";
  size_t new_groups = 0;
  size_t failing_known = 0;
  for (const FindingGroup& group : GroupFindings(report.AllFindings())) {
    const bool fails = group.first.Fails() || std::ranges::any_of(group.others, &TrackedFinding::Fails);
    if (fails) ++(group.first.standing == Standing::kNew ? new_groups : failing_known);
  }
  size_t failed_tests = 0;
  for (const OperatorResult& result : report.operators) failed_tests += MismatchesOf(result).size();
  std::vector<std::string> reasons;
  if (new_groups != 0) reasons.push_back(Counted(new_groups, "new finding"));
  if (failing_known != 0) reasons.push_back(Counted(failing_known, "known finding") + " outside the baseline");
  if (failed_tests != 0) reasons.push_back(Counted(failed_tests, "failed test"));
  const auto fails = [](const TrackedFinding& it) {
    return it.Fails() && it.finding.judgement.effect == Effect::kFails;
  };
  const bool failed = failed_tests != 0 || std::ranges::any_of(report.AllFindings(), fails) ||
                      report.ExitStatus() == RunStatus::kFailed;
  if (const size_t count = OperatorsNotTested(report); count != 0)
    reasons.push_back(Counted(count, "operator") + " not tested");
  if (report.interrupted) reasons.emplace_back("interrupted");
  if (reasons.empty()) reasons.emplace_back(failed ? "a case timed out" : "not everything was tested");
  return fmt::format("{}: {}", failed ? "FAILED" : "INCOMPLETE", fmt::join(reasons, "; "));
}

std::string FormatHtml(const RunReport& report, const std::filesystem::path& folder) {
  const std::vector<TrackedFinding> findings = report.AllFindings();
  const std::vector<FindingGroup> groups = GroupFindings(findings);
  const std::string left_out = UntestedItems(report, false);
  return Html(R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{} - {}</title><style>)",
              Headline(report), report.Title()) +
         kPageStyle + "</style></head><body>\n" + VerdictBanner(report, CountGroups(groups)) + ProblemsSection(report) +
         "<main>" + FilterForm(report, findings) +
         FindingsSection(groups,
                         {report.root, std::filesystem::weakly_canonical(std::filesystem::absolute(folder / "."))}) +
         OperatorsSection(report) +
         (left_out.empty() ? "" : R"(<h2 id="left-out">Also seen and not tested</h2><ul>)" + left_out + "</ul>") +
         "</main><script>" + kPageScript + "</script></body></html>\n";
}

}  // namespace tilecheck
