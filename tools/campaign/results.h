// What a campaign knows of a target at the end of a run, as a report has it.
#pragma once

#include "tools/campaign/target_state.h"

namespace tilecheck {

/// A target is clean if it was fuzzed, accepted a case, and has no gating finding outside its baseline.
OperatorResult ResultOfTarget(const TargetState& target, uint64_t run);

}  // namespace tilecheck
