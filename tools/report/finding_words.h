// The words for a finding that the terminal, the Markdown and the page share, so that it has one label everywhere.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/report/tracked_finding.h"

namespace tilecheck {

constexpr Verdict kVerdictsInOrder[] = {Verdict::kBug, Verdict::kQuestion, Verdict::kMissingCheck, Verdict::kWarning};

/// "bug", "question", "missing check" or "warning".
std::string NounFor(Verdict verdict);

/// "Bugs", "Questions", "Missing checks" or "Warnings".
std::string HeadingFor(Verdict verdict);

/// "fixed"; "baselined" if a baseline holds it; "advisory" if the gate does not count it; and otherwise "new" or
/// "known".
std::string StandingWord(const TrackedFinding& tracked);

/// Why the call is ruled out, or what is extreme about it. Empty for a typical call and for a warning.
std::string DescribeCall(const Finding& finding);

/// For a race, the place of its second access, as "file:line". Otherwise empty.
std::string OtherAccessOf(const Finding& finding);

/// The calls that led to the fault, innermost first.
std::vector<std::string> CallersOf(const Finding& finding);

/// A question, taken apart for a report.
struct AskedQuestion {
  std::string text{};
  std::vector<std::string> quotes{};  ///< What the operator's own documents say about it, each with its place.
  std::string if_yes{};
  std::string if_no{};
  bool has_contract_lines = false;  ///< The answers are lines for the operator's contract, and not advice in words.
};

/// Nothing unless the finding's verdict is a question.
std::optional<AskedQuestion> QuestionOf(const Finding& finding);

}  // namespace tilecheck
