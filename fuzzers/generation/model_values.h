// Picks the sizes that models use.
#pragma once

#include "fuzzers/generation/generator_context.h"

namespace tilecheck {

/// From 1 to a million: a decode batch, a power of two, or a prompt of any length.
int64_t PickTokenCount(Random& random);

/// A size in this role, often divided by a tensor-parallel degree. A token count if the model has none.
int64_t PickModelSize(Random& random, const ModelSizes& model, SizeRole role);

/// Where a number stands. A dim of a vector, or the first of several, may be in more than one position.
struct SlotPosition {
  bool is_outer = false;
  bool is_middle = false;
  bool is_last = false;
  bool is_count = false;  ///< It is no dim, but an attribute or an element.
};

/// A model's size for one slot. Its role starts out as the usual one for the slot's position, and is then learned.
int64_t PickModelSize(GeneratorContext& context, const NumberList& list, size_t index);
int64_t PickModelSize(GeneratorContext& context, uint64_t slot_id, SlotPosition position);

/// The shape of an activation of this rank, such as [tokens, hidden] or [batch, tokens, heads, head size].
Dims PickModelShape(GeneratorContext& context, size_t rank);

}  // namespace tilecheck
