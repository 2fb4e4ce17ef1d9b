// The one function that says whether a call can occur. docs/verdicts.md gives its steps.
#pragma once

#include <functional>
#include <string>

#include "fuzzers/triage/knowledge.h"
#include "fuzzers/triage/observer.h"

namespace tilecheck {

/// Knowledge takes a short search to gather, so it is asked for only where it is needed.
using KnowledgeSource = std::function<const Knowledge&()>;

struct FoundReach {
  CallReach reach{};
  std::string cause{};  ///< What in the case brings the fault about, if that is known.
  Case plainest{};      ///< The case as plain as it can be while the fault stays. `reach` is about this one.
  std::vector<std::string> asks_about{};  ///< The tensors and attributes in its question.
};

/// Whether a caller can make the call that shows this fault. `outcome` is the case's.
///
/// A call that is ruled out or given needs no experiment. In any other, what the contract leaves open is made as plain
/// as it can be while the fault stays (doubts.h). If nothing is then left that a real call may lack, it can occur.
/// Otherwise it stays open, and the first such thing is the question.
FoundReach ReachOf(Observer& observer, const BoundContract& contract, const KnowledgeSource& knowledge,
                   const Case& bound_case, const Outcome& outcome, const Finding& fault);

}  // namespace tilecheck
