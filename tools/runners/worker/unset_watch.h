// Notices when the patterned build of an operator loads a number that was never set, and can put another in its place.
// harness/checks/uninitialised.h says what that is for.
#pragma once

#include <cstddef>
#include <optional>

#include "harness/isolation/unset_values.h"

namespace tilecheck {

/// Starts a run. The state is the process's, since the compiler's hooks carry no context.
void WatchUnsetLoads(const std::optional<UnsetStandIn>& stand_in);

/// The operator is about to load this many bytes, all of which hold the pattern.
void NoteLoadOfPattern(void* address, size_t size);

/// Whether the run has loaded such a number.
bool LoadedUnset();

}  // namespace tilecheck
