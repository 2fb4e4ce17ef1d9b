// Gives findings that one fix removes the same `group`.
#pragma once

#include <span>
#include <string>

#include "harness/model/finding.h"

namespace tilecheck {

/// Findings with one `cause` are a group. So are those without one that are the same fault, or the same statement in
/// the copies of a function that an operator keeps for its chips. Call it once with all findings of one operator, the
/// most important first: a group is named after its first.
void AssignGroups(const std::string& op_type, std::span<Finding* const> findings);

}  // namespace tilecheck
