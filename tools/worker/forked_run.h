// Runs cases in a child of the worker, so that the worker itself never runs operator code.
#pragma once

#include <chrono>
#include <vector>

#include "harness/isolation/protocol.h"

namespace tilecheck {

/// Runs the cases in order in one child. It stops after the case that kills or taints the child, whose outcome is
/// then the last. Throws HarnessError only if no child could be started.
std::vector<Outcome> RunForked(Runner& runner, const RunRequest& request, std::chrono::milliseconds time_per_call);

}  // namespace tilecheck
