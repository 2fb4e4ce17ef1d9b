// Records what instrumented code compares. The builder has the linker send calls of X to each `__wrap_X` defined here.
#pragma once

#include "fuzzers/generation/clues.h"

namespace tilecheck {

/// Forgets what was recorded, and starts again.
void StartRecordingComparisons();

ComparisonCounts StopRecordingComparisons();

/// Adds the latest comparison of unequal values at each place in the code.
void CollectComparisons(Clues& clues);

}  // namespace tilecheck
