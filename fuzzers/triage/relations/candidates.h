// Finds the relations that a set of cases all keep.
#pragma once

#include <vector>

#include "harness/contract/relations/relation.h"

namespace tilecheck {

/// Whether the case has all that the relation speaks of, so that it could break it.
bool BearsOn(const Relation& relation, const Case& bound_case);

/// The relations that hold in every example and that at least one bears on. A subject always comes after what it is
/// related to, in the order inputs, outputs, attributes. Those that say more come first, so a caller can drop a
/// candidate that an earlier one covers.
std::vector<Relation> FindCandidates(const OpSignature& signature, const std::vector<Case>& examples);

}  // namespace tilecheck
