#include <fmt/format.h>

#include <algorithm>

#include "harness/files/json.h"
#include "tools/app/spec/run_spec.h"
#include "tools/report/finding_groups.h"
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

std::string Item(const FindingGroup& group, const std::filesystem::path& root) {
  const TrackedFinding& tracked = group.first;
  const Finding& finding = tracked.finding;
  std::string text = fmt::format("- **{}** ({}) in {}", tracked.identity.kind, ToString(finding.judgement.verdict),
                                 Span(tracked.identity.op));
  if (!finding.location.empty()) text += " at " + Span(RelativeTo(finding.location, root));
  text += fmt::format(": {}\n", Span(finding.message));
  if (tracked.standing != Standing::kNew || !finding.Gates()) return text;
  text += fmt::format("  - case: {}\n", Span(fmt::format("{} on {}", tracked.smallest_case, tracked.profiles[0])));
  if (finding.reach.question) text += fmt::format("  - question: {}\n", Span(finding.reach.question->text));
  if (!tracked.replay.empty()) text += fmt::format("  - replay: {}\n", Span(tracked.replay));
  for (const TrackedFinding& other : group.others)
    text +=
        fmt::format("  - same cause: {} at {}\n", other.identity.kind, Span(RelativeTo(other.finding.location, root)));
  return text;
}

std::vector<std::string> UntestedItems(const RunReport& report) {
  std::vector<std::string> items;
  for (const Untested& untested : report.AllUntested()) {
    items.push_back(fmt::format("- {}{}: {}\n", untested.required ? "**required:** " : "", Span(NameOf(untested)),
                                Span(untested.reason)));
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
  std::vector<std::string> gating[3];
  std::vector<std::string> others;
  for (const FindingGroup& group : GroupFindings(report.AllFindings())) {
    const bool gates = group.first.finding.Gates();
    (gates ? gating[static_cast<size_t>(group.first.standing)] : others).push_back(Item(group, report.root));
  }
  return ValidUtf8(fmt::format("## {}: {}\n\n{} of {} passed.{}\n", report.Title(),
                               report.ExitStatus() == RunStatus::kClean ? "passed" : "failed", passed,
                               Counted(report.operators.size(), "operator"),
                               report.interrupted ? " The run was interrupted." : "") +
                   Section("New findings", gating[0]) + Section("Golden mismatches", mismatches) +
                   Section("Not checked", errors) + Section("Not tested", UntestedItems(report)) +
                   Section("Fixed findings", gating[2]) + Section("Known findings", gating[1]) +
                   Section("Findings that do not gate", others) + Section("Operators", operators));
}

}  // namespace tilecheck
