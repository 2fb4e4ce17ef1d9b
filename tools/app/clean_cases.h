// The cases by which a baseline tells a second bug from a known one that is blamed on the same line.
//
// A line says little about a bug: every gap in an output is blamed on the kernel's one copy to it. So a baseline also
// stores a spread of cases that were clean when it was written. If one of those shows a known fault, the fault has
// spread, and its entry no longer excuses it.
#pragma once

#include <vector>

#include "tools/app/session/test_subject.h"
#include "tools/report/baseline/baseline.h"
#include "tools/report/tracked_finding.h"

namespace tilecheck {

/// The findings of this case that are at the line of one of the entries, judged. `entries` are those for this chip.
std::vector<TrackedFinding> KnownFaultsIn(TestSubject& op, const PlatformProfile& chip, const Baseline& entries,
                                          const Case& bound_case);

/// Those of `earlier` that are still clean, and then others up to a fixed number.
std::vector<Case> ChooseCleanCases(TestSubject& op, const PlatformProfile& chip, const Baseline& entries,
                                   const std::vector<Case>& earlier);

}  // namespace tilecheck
