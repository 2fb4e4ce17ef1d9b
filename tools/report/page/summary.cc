#include "tools/report/page/summary.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "harness/model/names.h"
#include "tools/report/finding_words.h"
#include "tools/report/kernel_summary.h"
#include "tools/report/page/markup.h"
#include "tools/report/page/operator_table.h"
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

template <class Test>
size_t GroupsWhere(const std::vector<FindingGroup>& groups, const Test& test) {
  return std::ranges::count_if(groups, test, &FindingGroup::first);
}

// A count of 0 has nothing to lead to, so it is no link.
std::string Tile(size_t count, const std::string& label, const std::string& colour, const std::string& link) {
  if (count == 0) return Html("<a><b>0</b> {}</a>", label);
  return Html(R"(<a href="{}"><b class="{}">{}</b> {}</a>)", link, ClassFor(colour), count, label);
}

// The link replaces all filters by this one, so that it shows exactly what its tile has counted.
std::string FilterLink(const char* name, const std::string& value, const char* section) {
  return fmt::format("?{}={}#{}", name, PercentEncoded(value), section);
}

std::string Panel(const char* title, const std::string& tiles) {
  return Html("<section><h2>{}</h2>", title) + tiles + "</section>";
}

std::string VerdictTiles(const std::vector<FindingGroup>& groups) {
  std::string tiles;
  for (const Verdict verdict : kVerdictsInOrder) {
    const auto has_verdict = [&](const TrackedFinding& it) {
      return it.standing != Standing::kFixed && it.finding.judgement.verdict == verdict;
    };
    const size_t count = GroupsWhere(groups, has_verdict);
    const bool any_fails = GroupsWhere(groups, [&](const auto& it) { return has_verdict(it) && it.Fails(); }) != 0;
    tiles += Tile(count, NounFor(verdict) + (count == 1 ? "" : "s"), any_fails ? ToString(verdict) : "",
                  FilterLink("verdict", ToString(verdict), "findings"));
  }
  return tiles;
}

std::string StandingTiles(const std::vector<FindingGroup>& groups) {
  std::string tiles;
  for (const std::string standing : {"new", "known", "baselined", "fixed"}) {
    tiles += Tile(GroupsWhere(groups, [&](const TrackedFinding& it) { return StandingWord(it) == standing; }), standing,
                  standing, FilterLink("standing", standing, "findings"));
  }
  return tiles;
}

std::string KernelTiles(const RunReport& report) {
  std::string tiles;
  for (const KernelChecked checked : {KernelChecked::kFully, KernelChecked::kPartly, KernelChecked::kNot}) {
    const std::string state = ToString(checked);
    tiles += Tile(CountKernels(report, checked), state, state, FilterLink("kernel", state, "operators"));
  }
  return tiles;
}

std::string OperatorTiles(const RunReport& report) {
  Reach lines;
  uint64_t executions = 0;
  for (const OperatorResult& result : report.operators) {
    lines.sources.insert(lines.sources.end(), result.lines.begin(), result.lines.end());
    executions += result.Totals().executions;
  }
  std::string tiles = Tile(OperatorsNotTested(report), "not tested", "incomplete", "#problems");
  if (lines.TotalLines() != 0) {
    tiles += Html(R"(<a href="?#coverage"><b>{:.1f}%</b> of {} lines covered</a>)",
                  Percent(lines.CoveredLines(), lines.TotalLines()), lines.TotalLines());
  }
  return tiles + (executions == 0 ? "" : Tile(executions, "cases fuzzed", "", "?#operators"));
}

// All that keeps the run from passing and is no finding. Each has its first line in view.
std::string ProblemsList(const RunReport& report) {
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

std::string HeadlineOfPass(const RunReport& report) {
  const size_t all = report.operators.size();
  const size_t unchecked = all - CountKernels(report, KernelChecked::kFully);
  if (unchecked == 0) return "PASSED";
  if (all == 1) return "PASSED, with the kernel " + ToString(KernelStateOf(report.operators[0]).checked);
  return fmt::format("PASSED, with {} of {} kernels not fully checked", unchecked, all);
}

}  // namespace

std::string UntestedItems(const RunReport& report, bool required) {
  std::string items;
  for (const UntestedGroup& group :
       GroupUntested(required ? report.AllUntested() : WithoutKernelGaps(report.AllUntested()))) {
    if (group.required == required)
      items += Html("<li>{}<b>{}</b>: {}</li>", required ? "Not tested: " : "",
                    JoinNames(group.names, ListLength::kWhole), group.reason);
  }
  return items;
}

std::string Headline(const RunReport& report, const std::vector<FindingGroup>& groups) {
  if (report.ExitStatus() == RunStatus::kClean) return HeadlineOfPass(report);
  std::vector<std::string> reasons;
  for (const Verdict verdict : kVerdictsInOrder) {
    for (const Standing standing : {Standing::kNew, Standing::kKnown}) {
      const size_t count = GroupsWhere(groups, [&](const TrackedFinding& it) {
        return it.Fails() && it.standing == standing && it.finding.judgement.verdict == verdict;
      });
      if (count != 0) reasons.push_back(Counted(count, ToString(standing) + " " + NounFor(verdict)));
    }
  }
  size_t failed_tests = 0;
  for (const OperatorResult& result : report.operators) failed_tests += MismatchesOf(result).size();
  if (failed_tests != 0) reasons.push_back(Counted(failed_tests, "failed test"));
  const auto fails = [](const TrackedFinding& it) {
    return it.Fails() && !it.untried && it.finding.judgement.effect == Effect::kFails;
  };
  const bool failed = failed_tests != 0 || GroupsWhere(groups, fails) != 0 || report.ExitStatus() == RunStatus::kFailed;
  if (const size_t count = OperatorsNotTested(report); count != 0)
    reasons.push_back(Counted(count, "operator") + " not tested");
  if (report.interrupted) reasons.emplace_back("interrupted");
  if (reasons.empty()) reasons.emplace_back(failed ? "a case timed out" : "not everything was tested");
  return fmt::format("{}: {}", failed ? "FAILED" : "INCOMPLETE", fmt::join(reasons, "; "));
}

std::string SummarySection(const RunReport& report, const std::vector<FindingGroup>& groups) {
  const std::string headline = Headline(report, groups);
  return Html(R"(<header class="{}"><h1>{}</h1><p>{} &middot; {}{}</p></header><div class="totals">)",
              headline.substr(0, headline.find_first_of(":,")), headline, report.Title(), report.started,
              report.commit.empty() ? "" : ", at commit " + report.commit.substr(0, 12)) +
         Panel("Verdicts", VerdictTiles(groups)) + Panel("Standing", StandingTiles(groups)) +
         Panel("Kernels", KernelTiles(report)) + Panel("Operators", OperatorTiles(report)) + "</div>\n" +
         ProblemsList(report);
}

}  // namespace tilecheck
