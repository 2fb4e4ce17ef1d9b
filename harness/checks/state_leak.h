// Finds state that one tiling call leaves behind for the next: B after A against B alone.
#pragma once

#include <vector>

#include "harness/isolation/worker.h"
#include "harness/model/reproducer.h"

namespace tilecheck {

/// Runs the cases in one process, forwards and backwards, and compares each with its outcome alone. The result has
/// at most one leak of each severity, reduced to the fewest earlier calls. Cases that crash alone are left out.
/// `alone`, if given, holds each case's thorough outcome in a fresh process, which saves running them again.
std::vector<Reproducer> FindStateLeaks(Worker& worker, const std::vector<Case>& bound_cases,
                                       std::vector<Outcome> alone = {});

/// The leak that the last of `calls` shows after the others, if any. This is how a saved leak is replayed.
std::optional<Finding> CheckStateLeak(Worker& worker, const std::vector<Case>& calls);

/// `calls` end with a case that was refused after the others, although it is accepted alone. Returns the fewest of them
/// that still make a fresh process refuse it.
std::optional<Reproducer> FindLastingRefusal(Worker& worker, const std::vector<Case>& calls);

}  // namespace tilecheck
