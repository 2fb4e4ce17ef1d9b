#include <fmt/format.h>

#include <algorithm>

#include "tools/report/run_summary.h"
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

std::string Item(const TrackedFinding& tracked, const std::filesystem::path& root) {
  const Finding& finding = tracked.finding;
  std::string text = fmt::format("- **{}** in {}", tracked.identity.kind, Span(tracked.identity.op));
  if (!finding.location.empty()) text += " at " + Span(RelativeTo(finding.location, root));
  text += fmt::format(": {}\n", Span(finding.message));
  if (tracked.standing != Standing::kNew || !finding.Gates()) return text;
  text += fmt::format("  - case: {}\n", Span(fmt::format("{} on {}", tracked.smallest_case, tracked.profiles[0])));
  return tracked.replay.empty() ? text : fmt::format("{}  - replay: {}\n", text, Span(tracked.replay));
}

}  // namespace

std::string FormatMarkdown(const RunSummary& summary) {
  std::vector<std::string> errors;
  std::vector<std::string> mismatches;
  std::vector<std::string> operators;
  for (const OperatorSummary& op : summary.operators) {
    if (!op.error.empty()) errors.push_back(fmt::format("{}\n{}\n", Span(op.name), Block(op.error)));
    for (const Mismatch& mismatch : op.mismatches)
      mismatches.push_back(fmt::format("{}\n{}\n", Span(op.name), Block(mismatch.message)));
    operators.insert(op.passed ? operators.end() : operators.begin(),
                     fmt::format("- {} {}: {}\n", op.passed ? "passed" : "**failed**", Span(op.name), op.detail));
  }
  std::vector<std::string> gating[3];
  std::vector<std::string> others;
  for (const TrackedFinding& tracked : summary.findings) {
    const bool gates = tracked.finding.Gates() || tracked.standing == Standing::kFixed;
    (gates ? gating[static_cast<size_t>(tracked.standing)] : others).push_back(Item(tracked, summary.root));
  }
  const auto passed = static_cast<size_t>(std::ranges::count(summary.operators, true, &OperatorSummary::passed));
  return fmt::format("## {}: {}\n\n{} of {} passed.\n", summary.title,
                     passed == summary.operators.size() ? "passed" : "failed", passed,
                     Counted(summary.operators.size(), "operator")) +
         Section("New findings", gating[0]) + Section("Golden mismatches", mismatches) +
         Section("Not checked", errors) + Section("Fixed findings", gating[2]) + Section("Known findings", gating[1]) +
         Section("Findings that do not gate", others) + Section("Operators", operators);
}

}  // namespace tilecheck
