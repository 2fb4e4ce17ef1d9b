#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "harness/files/json.h"
#include "tools/app/spec/run_spec.h"
#include "tools/report/finding_groups.h"
#include "tools/report/finding_words.h"
#include "tools/report/kernel_summary.h"
#include "tools/report/phrases.h"
#include "tools/report/renderers.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

constexpr size_t kMostRows = 50;
constexpr size_t kMostLogBytes = 3000;

std::string Backticks(const std::string& text, size_t least) {
  std::string fence(least, '`');
  while (text.find(fence) != std::string::npos) fence += '`';
  return fence;
}

// A code span is the one place where no renderer makes links, mentions or HTML of text.
std::string Span(std::string text) {
  if (text.empty()) return "";
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' '; }, ' ');
  const std::string fence = Backticks(text, 1);
  return fmt::format("{0} {1} {0}", fence, text);
}

std::string Block(const std::string& text) {
  const std::string shown =
      text.size() > kMostLogBytes ? text.substr(0, text.rfind(' ', kMostLogBytes)) + " ..." : text;
  return fmt::format("{0}text\n{1}\n{0}\n", Backticks(shown, 3), shown);
}

std::string Section(const std::string& title, const std::vector<std::string>& items) {
  if (items.empty()) return "";
  std::string text = fmt::format("\n### {} ({})\n\n", title, items.size());
  for (size_t i = 0; i < std::min(items.size(), kMostRows); ++i) text += items[i];
  return items.size() > kMostRows ? fmt::format("{}\nand {} more\n", text, items.size() - kMostRows) : text;
}

// Only a new finding that fails the run has its details.
std::string Item(const FindingGroup& group, const std::filesystem::path& root) {
  const TrackedFinding& tracked = group.first;
  const Finding& finding = tracked.finding;
  std::string text = fmt::format("- **{}** ({}{}) in {}", tracked.identity.kind, StandingWord(tracked),
                                 tracked.untried ? ", not tried in this run" : "", Span(tracked.identity.op));
  if (!finding.location.empty()) text += " at " + Span(RelativeTo(finding.location, root));
  text += fmt::format(": {}\n", Span(finding.message));
  if (tracked.standing != Standing::kNew || !finding.Gates()) return text;
  const auto add = [&](const char* label, const std::string& value) {
    if (!value.empty()) text += fmt::format("  - {}: {}\n", label, Span(value));
  };
  add("the other access", RelativeTo(OtherAccessOf(finding), root));
  add("chips", fmt::format("{}", fmt::join(tracked.profiles, ", ")));
  add("case", tracked.smallest_case);
  if (const std::optional<AskedQuestion> question = QuestionOf(finding)) {
    add("question", question->text);
    for (const std::string& quote : question->quotes) add("its documents say", quote);
    add("if yes", question->if_yes);
    add("if no", question->if_no);
  }
  add("replay", tracked.replay);
  for (const TrackedFinding& other : group.others) {
    text += fmt::format("  - same cause: {} at {}{}\n", other.identity.kind,
                        Span(RelativeTo(other.finding.location, root)), other.excused ? " (baselined)" : "");
  }
  return text;
}

std::vector<std::string> UntestedItems(const RunReport& report) {
  std::vector<std::string> items;
  for (const Untested& untested : WithoutKernelGaps(report.AllUntested())) {
    items.push_back(fmt::format("- {}{}: {}\n", untested.required ? "**required:** " : "", Span(NameOf(untested)),
                                Span(untested.reason)));
  }
  return items;
}

// Those that make the run incomplete come first, so that a list that is cut short still has them.
std::vector<std::string> KernelItems(const RunReport& report) {
  std::vector<std::string> items;
  for (const OperatorResult& result : report.operators) {
    const KernelState state = KernelStateOf(result);
    if (state.gaps.empty()) continue;
    std::string item = fmt::format("- {}: {}\n", Span(result.title), ToString(state.checked));
    bool any_required = false;
    for (const KernelGap& gap : state.gaps) {
      const bool required = IsRequired(gap, result);
      any_required |= required;
      item += fmt::format("  - {}{}{}\n", required ? "**required:** " : "",
                          gap.missing.empty() ? "" : Span(NamesOfGap(gap)) + ": ", Span(gap.Explanation()));
    }
    items.insert(any_required ? items.begin() : items.end(), std::move(item));
  }
  return items;
}

}  // namespace

std::string FormatMarkdown(const RunReport& report) {
  std::vector<std::string> errors;
  std::vector<std::string> mismatches;
  std::vector<std::string> operators;
  size_t passed = 0;
  for (const OperatorResult& op : report.operators) {
    if (const std::string text = ErrorsOf(op); !text.empty())
      errors.push_back(fmt::format("{}\n{}\n", Span(op.title), Block(text)));
    for (const Mismatch& mismatch : MismatchesOf(op))
      mismatches.push_back(fmt::format("{}\n{}\n", Span(op.title), Block(mismatch.message)));
    const bool clean = op.ExitStatus() == RunStatus::kClean;
    passed += clean ? 1 : 0;
    operators.insert(clean ? operators.end() : operators.begin(),
                     fmt::format("- {} {}: {}\n", clean ? "passed" : "**failed**", Span(op.title), Span(WhatRan(op))));
  }
  std::map<Verdict, std::vector<std::string>> open;
  std::vector<std::string> fixed;
  for (const FindingGroup& group : GroupFindings(report.AllFindings())) {
    const bool is_fixed = group.first.standing == Standing::kFixed;
    (is_fixed ? fixed : open[group.first.finding.judgement.verdict]).push_back(Item(group, report.root));
  }
  const auto findings = [&](Verdict verdict) { return Section(HeadingFor(verdict), open[verdict]); };
  return ValidUtf8(
      fmt::format("## {}: {}\n\n{} of {} passed. Kernels: {} checked, {} partly checked, {} not checked.{}\n",
                  report.Title(), report.ExitStatus() == RunStatus::kClean ? "passed" : "failed", passed,
                  Counted(report.operators.size(), "operator"), CountKernels(report, KernelChecked::kFully),
                  CountKernels(report, KernelChecked::kPartly), CountKernels(report, KernelChecked::kNot),
                  report.interrupted ? " The run was interrupted." : "") +
      findings(Verdict::kBug) + findings(Verdict::kQuestion) + Section("Golden mismatches", mismatches) +
      Section("Errors", errors) + Section("Not tested", UntestedItems(report)) +
      Section("Kernels that were not fully checked", KernelItems(report)) + findings(Verdict::kMissingCheck) +
      findings(Verdict::kWarning) + Section("Fixed findings", fixed) + Section("Operators", operators));
}

}  // namespace tilecheck
