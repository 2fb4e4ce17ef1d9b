// Picks numbers, aiming at those where tiling arithmetic changes course.
#pragma once

#include "fuzzers/generation/rows.h"
#include "fuzzers/generation/workshop.h"

namespace tilecheck {

/// A new value for one slot: for a dim, a size near an edge; for a constant or attribute, also an axis or a bound.
int64_t PickValue(Workshop& shop, const Case& test_case, const std::vector<Row>& rows, Slot slot);

/// A length for a dynamic port.
size_t PickListLength(Workshop& shop, size_t current);

float PickFloat(Random& random);

}  // namespace tilecheck
