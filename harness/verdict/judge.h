// The one place where a fault gets its verdict. docs/verdicts.md shows the table of rules.
#pragma once

#include <span>
#include <string_view>
#include <tuple>

#include "harness/model/finding.h"

namespace tilecheck {

struct VerdictRule {
  std::string_view name;
  Verdict verdict;
  std::string_view when;  ///< The condition in words, as the manual gives it.
  bool (*applies)(const Finding& fault, const CallReach& reach);
};

/// The first rule that applies to a fault gives its verdict. The last applies to every fault that is left.
std::span<const VerdictRule> VerdictRules();

/// The fault with its reach and its judgement. It is a pure function, and reads no name and no message.
Finding Judge(Finding fault, CallReach reach, GateLevel gate);

/// Whether the fault would be more than a warning on a call that can occur. If not, its reach does not matter.
bool MayDoHarm(const Finding& fault);

/// The one order of findings: the lower of two values matters more.
inline auto Importance(const Finding& finding) {
  return std::tuple(finding.judgement.effect, finding.judgement.verdict, finding.reach.likelihood,
                    finding.reach.input_class);
}

inline bool Outranks(const Finding& finding, const Finding& other) { return Importance(finding) < Importance(other); }

}  // namespace tilecheck
