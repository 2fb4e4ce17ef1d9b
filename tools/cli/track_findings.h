// What the gate and campaigns share: the operators of a tree, and fuzzing that follows findings between runs.
#pragma once

#include <string>
#include <vector>

#include "tools/campaign/target_state.h"
#include "tools/cli/fuzz_chip.h"

namespace tilecheck {

/// Those under `paths` and under none of `excluded`, each once. Throws InputError if a path holds none.
std::vector<std::filesystem::path> OperatorsUnder(const std::vector<std::string>& paths,
                                                  const std::vector<std::string>& excluded);

/// `stored`, then the operator's own cases and TTK tables, bound for this profile. Those that do not fit are left out.
std::vector<Case> SeedsOf(OperatorSession& session, const PlatformProfile& profile, std::vector<Case> stored);

KeptFinding Keep(OperatorSession& session, const PlatformProfile& profile, Reproducer reproducer);

/// All that the cases of an earlier finding show now; nothing if the operator's signature has come to rule them out.
/// Throws HarnessError if tilecheck cannot judge them.
std::vector<KeptFinding> Recheck(OperatorSession& session, const PlatformProfile& profile, std::vector<Case> cases);

}  // namespace tilecheck
