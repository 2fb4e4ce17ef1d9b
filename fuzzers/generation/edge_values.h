// Picks numbers, aiming at those where tiling arithmetic changes course.
#pragma once

#include "fuzzers/generation/generator_context.h"
#include "fuzzers/generation/number_lists.h"

namespace tilecheck {

/// A new value for one slot: for a dim, a size near an edge; for a constant or attribute, also an axis or a bound.
/// While the context wants a typical case, sizes are a model's.
int64_t PickValue(GeneratorContext& context, const Case& test_case, const std::vector<NumberList>& lists, Slot slot);

/// A length for a dynamic port.
size_t PickTensorCount(GeneratorContext& context, size_t current);

float PickFloat(Random& random);

}  // namespace tilecheck
