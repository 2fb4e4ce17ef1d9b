// Gives every use case the same judge for an operator on a chip.
#pragma once

#include "fuzzers/triage/case_judge.h"
#include "tools/app/session/test_subject.h"

namespace tilecheck {

/// The seed of the short search that is part of gathering Knowledge.
constexpr uint64_t kKnowledgeSeed = 0x6b6e6f77;

/// With the operator's real programs, what is known of its calls, and the run's gate. It borrows the operator. Throws
/// BuildError.
CaseJudge JudgeOn(TestSubject& op, const PlatformProfile& chip);

}  // namespace tilecheck
