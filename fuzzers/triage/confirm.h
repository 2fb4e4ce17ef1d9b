// Takes the suspects of one fault, of the host or of the kernel, to the likeliest and smallest case that shows it in a
// fresh process.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <vector>

#include "fuzzers/search/target/harvest.h"
#include "fuzzers/triage/case_judge.h"
#include "harness/contract/relations/model_sizes.h"

namespace tilecheck {

/// What triage works with.
struct TriageSubject {
  /// The judge for the search's own chip, which is 0, or for one of the siblings on which the kernel was tried.
  std::function<const CaseJudge&(size_t chip)> judge_on;
  std::optional<ModelSizes> model{};
  /// After this, faults are still confirmed and judged, but their cases are left as they are.
  std::chrono::steady_clock::time_point end_of_shrinking = std::chrono::steady_clock::time_point::max();
};

struct ConfirmedFault {
  Reproducer reproducer;
  size_t chip = 0;  ///< A sibling is named only if the search's own chip does not show the fault as well.
};

/// `suspects` are located findings of one fault, the most promising first. Nothing if none of them reproduces.
std::optional<ConfirmedFault> Confirm(const TriageSubject& subject, const std::vector<Suspect>& suspects);

}  // namespace tilecheck
