// How many plans were run through an operator's kernel, for the summaries.
#pragma once

#include <cstdint>
#include <set>
#include <string>

#include "harness/files/json.h"
#include "harness/model/kernel_run.h"

namespace tilecheck {

struct KernelTally {
  uint64_t ran = 0;
  uint64_t inexact = 0;
  uint64_t skipped = 0;
  std::string first_inexact{};           ///< The reason of the first inexact run.
  std::set<std::string> skip_reasons{};  ///< The first few.
  uint64_t variants_not_built = 0;       ///< Those that a search met, and had no time for.

  /// A plan that launches nothing is not counted.
  void Count(const KernelRun& run) {
    constexpr size_t kReasonsKept = 3;
    if (run.nothing_to_run) return;
    ++(run.status == KernelStatus::kRan ? ran : run.status == KernelStatus::kInexact ? inexact : skipped);
    if (run.status == KernelStatus::kInexact && first_inexact.empty()) first_inexact = run.reason;
    if (run.status == KernelStatus::kSkipped && skip_reasons.size() < kReasonsKept) skip_reasons.insert(run.reason);
  }

  void Add(const KernelTally& more) {
    ran += more.ran;
    inexact += more.inexact;
    skipped += more.skipped;
    variants_not_built += more.variants_not_built;
    if (first_inexact.empty()) first_inexact = more.first_inexact;
    skip_reasons.insert(more.skip_reasons.begin(), more.skip_reasons.end());
  }

  TILECHECK_FIELDS(ran, inexact, skipped, first_inexact, skip_reasons, variants_not_built)
};

/// "12 plans were run through the kernel, 1 of them inexact", with the reason; or "" if none was.
std::string DescribeKernelRuns(const KernelTally& tally);

/// The counts, as reports have them.
Json KernelTallyToJson(const KernelTally& tally);

}  // namespace tilecheck
