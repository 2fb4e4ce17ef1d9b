// Edits a case so that it keeps known relations.
#pragma once

#include "harness/contract/relations/relation.h"

namespace tilecheck {

/// Gives every tensor of the term's port this shape. Returns false, leaving the case unusable, if it cannot have it.
bool SetShape(const Term& port, const Dims& shape, Case& bound_case);

/// Sets the dim or the integer attribute that the term names, which the case must have. Returns false as SetShape does.
bool SetValue(const Term& term, int64_t value, Case& bound_case);

/// Changes the subject of each broken relation to the nearest value that keeps it. Returns whether all hold now.
bool RestoreRelations(const Relations& relations, Case& bound_case);

}  // namespace tilecheck
