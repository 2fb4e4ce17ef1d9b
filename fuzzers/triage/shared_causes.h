// Finds the faults of a kernel that one wrong plan brings about.
#pragma once

#include <vector>

#include "fuzzers/triage/confirm.h"

namespace tilecheck {

/// Gives the harmful kernel faults that go together, and have no cause yet, the same cause.
void NameSharedCauses(const TriageSubject& subject, std::vector<ConfirmedFault>& confirmed);

}  // namespace tilecheck
