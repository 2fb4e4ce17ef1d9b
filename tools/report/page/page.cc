#include "tools/report/page/page.h"

#include <set>

#include "tools/report/finding_words.h"
#include "tools/report/kernel_state.h"
#include "tools/report/page/finding_cards.h"
#include "tools/report/page/markup.h"
#include "tools/report/page/operator_cards.h"
#include "tools/report/page/operator_table.h"
#include "tools/report/page/page_files.h"
#include "tools/report/page/summary.h"

namespace tilecheck {
namespace {

std::string Choice(const char* name, const char* label, const std::set<std::string>& values) {
  std::string html = Html(R"(<label>{}<select name="{}"><option value="">All</option>)", label, name);
  for (const std::string& value : values) html += Html(R"(<option value="{0}">{0}</option>)", value);
  return html + "</select></label>";
}

// Each list has the values that occur in this run. The form stays hidden where scripts do not run.
std::string FilterForm(const RunReport& report, const std::vector<TrackedFinding>& findings) {
  std::set<std::string> operators;
  std::set<std::string> chips;
  std::set<std::string> kernels;
  for (const OperatorResult& result : report.operators) {
    if (!result.op.empty()) operators.insert(result.op);
    for (const std::string& chip : ChipsOf(result)) chips.insert(chip);
    kernels.insert(ToString(KernelStateOf(result).checked));
  }
  std::set<std::string> verdicts;
  std::set<std::string> kinds;
  std::set<std::string> standings;
  for (const TrackedFinding& tracked : findings) {
    if (tracked.standing != Standing::kFixed) verdicts.insert(ToString(tracked.finding.judgement.verdict));
    kinds.insert(tracked.identity.kind);
    standings.insert(StandingWord(tracked));
    chips.insert(tracked.profiles.begin(), tracked.profiles.end());
  }
  return R"(<form id="filter" role="search" autocomplete="off" hidden>)"
         R"(<label>Text<input name="text" type="search"></label>)" +
         Choice("operator", "Operator", operators) + Choice("chip", "Chip", chips) +
         Choice("kernel", "Kernel", kernels) + Choice("verdict", "Verdict", verdicts) +
         Choice("standing", "Standing", standings) + Choice("kind", "Kind", kinds) +
         Choice("likelihood", "Likelihood", {"typical", "edge", "malformed"}) +
         R"(<output aria-live="polite"></output></form>)";
}

}  // namespace

std::string FormatHtml(const RunReport& report, const std::filesystem::path& folder) {
  const std::vector<TrackedFinding> findings = report.AllFindings();
  const std::vector<FindingGroup> groups = GroupFindings(findings);
  const PageFolders folders{report.root, std::filesystem::weakly_canonical(std::filesystem::absolute(folder / "."))};
  const std::string left_out = UntestedItems(report, false);
  return Html(R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{} - {}</title><style>)",
              Headline(report, groups), report.Title()) +
         kPageStyle + "</style></head><body>\n" + SummarySection(report, groups) + "<main>" +
         FilterForm(report, findings) + FindingsSection(groups, folders) + OperatorTable(report) +
         OperatorCards(report) +
         (left_out.empty() ? "" : R"(<h2 id="left-out">Also seen and not tested</h2><ul>)" + left_out + "</ul>") +
         "</main><script>" + kPageScript + "</script></body></html>\n";
}

}  // namespace tilecheck
