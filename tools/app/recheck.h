// Tries the cases of an earlier finding again, for a baseline, a campaign or `replay`.
#pragma once

#include <string>
#include <vector>

#include "tools/app/session/test_subject.h"
#include "tools/report/run_report.h"

namespace tilecheck {

struct Rechecked {
  std::vector<TrackedFinding> shown{};  ///< All that the cases show now, judged.
  std::optional<Outcome> last{};        ///< Of the last case, if it was run.
  KernelTally kernel{};
  /// Set if the finding could not have shown, so that its absence does not mean that it is fixed.
  std::string why_not_tried{};
  /// Whether that is because the run leaves its check out, and not because the check is broken.
  bool is_left_out = false;
};

/// `identity` is the earlier finding's. Cases that the operator's signature has come to rule out show nothing. Throws
/// HarnessError if one calls an API that tilecheck lacks.
Rechecked Recheck(TestSubject& op, const PlatformProfile& chip, const Identity& identity,
                  const std::vector<Case>& cases);

}  // namespace tilecheck
