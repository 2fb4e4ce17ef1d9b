// Finds a core that does the work of other cores once more.
//
// Two cores may write the same results, as when a last block is moved back, or when every core stores the whole sum.
// But where the plan gives cores shares of their own, a core that writes several whole shares again has been given no
// share, or a wrong one. It takes as long as all of them together, and spoils the result of a call that works in place.
#pragma once

#include <vector>

#include "fakers/device/machine/core_order.h"

namespace tilecheck::device {

/// `conflicts` are those that CheckCoreOrder has found.
void CheckRepeatedWork(const Launch& launch, const std::vector<Conflict>& conflicts, const Footprints& footprints,
                       Journal& journal);

}  // namespace tilecheck::device
