#include "tools/report/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <sstream>

#include "harness/files/json.h"
#include "harness/isolation/subprocess.h"
#include "harness/model/kernel_work.h"
#include "harness/model/names.h"
#include "tools/report/finding_words.h"

namespace tilecheck {
namespace {

std::string SourceLine(const std::string& location) {
  const size_t colon = location.rfind(':');
  if (colon == std::string::npos) return "";
  const long wanted = std::strtol(location.c_str() + colon + 1, nullptr, 10);
  std::ifstream source(location.substr(0, colon));
  std::string line;
  for (long number = 1; std::getline(source, line); ++number) {
    if (number == wanted) return fmt::format("  {:>5} | {}\n", wanted, Trim(line));
  }
  return "";
}

std::string FormatValues(const Field& field) {
  std::vector<std::string> values;
  values.reserve(field.values.size());
  for (const Number value : field.values) values.push_back(ToString(value, field.type));
  if (!field.is_array) return values[0];
  // Per-core arrays are long and mostly unused.
  const auto repeats =
      std::find_if(values.rbegin(), values.rend(), [&](const std::string& value) { return value != values.back(); }) -
      values.rbegin();
  if (repeats > 8) {
    values.erase(values.end() - repeats + 1, values.end());
    values.back() += fmt::format(" ({} times)", repeats);
  }
  return fmt::format("[{}]", fmt::join(values, ", "));
}

std::string FormatPlan(const Plan& plan) {
  std::string text = fmt::format("accepted: tiling key {}, block dim {}, workspaces [{}]", plan.tiling_key,
                                 plan.block_dim, fmt::join(plan.workspaces, ", "));
  Plan unset{.tiling_key = plan.tiling_key,
             .block_dim = plan.block_dim,
             .workspaces = plan.workspaces,
             .data_size = plan.data_size};
  for (const Difference& output : Compare(unset, plan)) {
    if (!output.InTilingData()) text += fmt::format(", {} {}", output.field, output.after);
  }
  text += "\n";
  for (const Field& field : DecodeFields(plan)) text += fmt::format("  {} = {}\n", field.name, FormatValues(field));
  return text;
}

// A kernel that was skipped is listed once, after the cases.
std::string FormatKernelRun(const KernelRun& run) {
  if (!run.Started()) return "";
  std::string text =
      fmt::format("  kernel {}: {} of {} bytes of UB", ToString(run.status), run.ub_peak_bytes, run.ub_bytes);
  if (const std::string busiest = DescribeBusiestCore(run, false); !busiest.empty()) text += "; " + busiest;
  if (!run.cube_memories.empty()) {
    std::vector<std::string> uses;
    for (const MemoryUse& use : run.cube_memories) {
      if (use.peak_bytes != 0) uses.push_back(fmt::format("{} of {} bytes of {}", use.peak_bytes, use.bytes, use.name));
    }
    if (!uses.empty()) text += fmt::format("\n    cube cores write {}", fmt::join(uses, ", "));
    text += "\n    " + DescribeMultiplyWork(run);
    if (const std::string busiest = DescribeBusiestCore(run, true); !busiest.empty()) text += "; " + busiest;
  }
  return text + (run.reason.empty() ? "\n" : "\n    " + run.reason + "\n");
}

std::string FormatQuestion(const Finding& finding) {
  const std::optional<AskedQuestion> question = QuestionOf(finding);
  if (!question) return "";
  std::string text = fmt::format("  question: {}\n", question->text);
  for (const std::string& quote : question->quotes) text += fmt::format("    | {}\n", quote);
  text += fmt::format("    yes: {}\n    no: {}\n", question->if_yes, question->if_no);
  if (!question->has_contract_lines) return text;
  if (finding.file.empty()) return text + "    to answer: tilecheck contract OP --add 'LINE'\n";
  return text + fmt::format(
                    "    to answer: tilecheck contract OP --yes {}, or --no, or --add 'LINE' with a rule of your own\n",
                    ShellQuote(ShortPath(finding.file)));
}

}  // namespace

std::string ShortPath(const std::filesystem::path& path) {
  const std::string relative = path.lexically_relative(std::filesystem::current_path());
  return relative.empty() || relative.starts_with("..") ? path.string() : relative;
}

std::string FormatFinding(const Finding& finding) {
  const Verdict verdict = finding.judgement.verdict;
  std::string text = verdict == Verdict::kWarning
                         ? "warning: " + ToString(finding.kind)
                         : fmt::format("error: {} ({})", ToString(finding.kind), ToString(verdict));
  if (finding.route.value_or(Route::kGraph) != Route::kGraph)
    text += fmt::format(" on the {} route", ToString(*finding.route));
  if (!finding.location.empty()) text += " at " + ShortPath(finding.location);
  text = fmt::format("{}\n  {}\n{}", text, finding.message, SourceLine(finding.location));
  if (const std::string other = OtherAccessOf(finding); !other.empty())
    text += fmt::format("  the other access is at {}\n{}", ShortPath(other), SourceLine(other));
  for (const std::string& step : CallersOf(finding)) text += fmt::format("  via {}\n", ShortPath(step));
  if (const std::string call = DescribeCall(finding); !call.empty()) text += "  " + call + "\n";
  return ValidUtf8(text + FormatQuestion(finding));
}

std::string FormatOutcome(const Outcome& outcome) {
  std::string text = outcome.Accepted() ? FormatPlan(outcome.plan)
                                        : fmt::format("{} in {}\n", ToString(outcome.status), ToString(outcome.stage));
  if (!outcome.contract_breach.empty()) text += fmt::format("  out of contract: {}\n", outcome.contract_breach);
  if (outcome.kernel) text += FormatKernelRun(*outcome.kernel);
  for (const LogLine& line : outcome.log) {
    text += fmt::format("  [{}] {}: {}\n", ToString(line.level),
                        std::filesystem::path(line.location).filename().string(), Trim(line.text));
  }
  for (const Finding& finding : outcome.findings) text += Indent(FormatFinding(finding), 2);
  return text;
}

std::string FormatDifferences(const std::vector<Difference>& differences) {
  constexpr size_t kShown = 20;
  std::string text;
  for (size_t i = 0; i < std::min(differences.size(), kShown); ++i) {
    text += fmt::format("{}: {} -> {}\n", differences[i].field, differences[i].before, differences[i].after);
  }
  if (differences.size() > kShown) text += fmt::format("and {} more\n", differences.size() - kShown);
  return text;
}

std::string Indent(const std::string& text, size_t spaces) {
  std::string indented;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) indented += std::string(spaces, ' ') + line + "\n";
  return indented;
}

std::string PercentEncoded(const std::string& text) {
  std::string uri;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool plain = byte < 0x80 && (std::isalnum(byte) != 0 || std::strchr("-._~/", c) != nullptr);
    uri += plain ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return uri;
}

std::string Counted(size_t count, const std::string& noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace tilecheck
