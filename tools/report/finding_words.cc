#include "tools/report/finding_words.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/model/enum_names.h"
#include "harness/model/kernel_kinds.h"
#include "harness/model/names.h"

namespace tilecheck {
namespace {

// The kernel check records no callers. The only step that it puts in a trail is the second access of a race.
bool NamesOtherAccess(const Finding& finding) { return IsKernelKind(finding.kind) && !finding.trail.empty(); }

}  // namespace

std::string NounFor(Verdict verdict) {
  constexpr std::string_view kNouns[] = {"bug", "question", "missing check", "warning"};
  return NameOfEnum(verdict, kNouns);
}

std::string HeadingFor(Verdict verdict) {
  constexpr std::string_view kHeadings[] = {"Bugs", "Questions", "Missing checks", "Warnings"};
  return NameOfEnum(verdict, kHeadings);
}

std::string StandingWord(const TrackedFinding& tracked) {
  if (tracked.standing == Standing::kFixed) return ToString(tracked.standing);
  if (tracked.excused) return "baselined";
  return tracked.finding.Gates() ? ToString(tracked.standing) : "advisory";
}

std::string DescribeCall(const Finding& finding) {
  const Verdict verdict = finding.judgement.verdict;
  const CallReach& reach = finding.reach;
  if (verdict == Verdict::kWarning || reach.reason.empty()) return "";
  if (reach.reachability == Reachability::kNotTiled || reach.reachability == Reachability::kRuledOut)
    return fmt::format("{}no caller makes this call: {}", finding.Gates() ? "" : "it fails nothing, since ",
                       reach.reason);
  const bool is_below_gate = verdict <= Verdict::kQuestion && !finding.Gates();
  return fmt::format("edge case{}: {}", is_below_gate ? ", below the gate" : "", reach.reason);
}

std::string OtherAccessOf(const Finding& finding) {
  if (!NamesOtherAccess(finding)) return "";
  const SourcePlace place = SourcePlace::OfStep(finding.trail[0]);
  return fmt::format("{}:{}", place.file.string(), place.line);
}

std::vector<std::string> CallersOf(const Finding& finding) {
  return NamesOtherAccess(finding) ? std::vector<std::string>{} : finding.trail;
}

std::optional<AskedQuestion> QuestionOf(const Finding& finding) {
  if (finding.judgement.verdict != Verdict::kQuestion || !finding.reach.question) return std::nullopt;
  const auto& [text, if_yes, if_no] = *finding.reach.question;
  // The lines after the first are the quotes.
  const size_t end = std::min(text.find('\n'), text.size());
  return AskedQuestion{text.substr(0, end), Split(text.substr(end), '\n'), if_yes, if_no, if_yes.starts_with('{')};
}

}  // namespace tilecheck
