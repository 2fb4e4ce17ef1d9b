// Relations as people read them.
#pragma once

#include <string>
#include <vector>

#include "harness/contract/relations/relation.h"

namespace tilecheck {

/// One relation, such as `weight.dim0 = x.dim1`. Any bound case of the operator serves to name its ports.
std::string Describe(const Relation& relation, const Case& bound_case);

/// A few lines for all the relations. Those about the dims of one tensor are written as its shape, with `_` for a dim
/// that is free: `weight = [x.dim1, _]`. A relation that the operator does not check ends with its evidence.
std::vector<std::string> Describe(const Relations& relations, const OpSignature& signature);

/// The relation as a condition of a contract, such as `w.shape[0] == x.shape[-1]`. `names` is any bound case.
std::string ConditionOf(const Relation& relation, const Case& names);

}  // namespace tilecheck
