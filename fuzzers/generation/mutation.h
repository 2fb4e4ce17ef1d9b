// The ways in which a bound case is changed into another.
#pragma once

#include "fuzzers/generation/clues.h"
#include "fuzzers/generation/rows.h"
#include "fuzzers/generation/workshop.h"

namespace tilecheck {

/// Makes one change, by preference to a part that `reason` names.
/// Returns false if it found nothing to change, or the case became unusable.
bool MutateOnce(Workshop& shop, Case& test_case, const std::string& reason);

/// Marks the rows whose port or attribute `reason` names.
void MarkBlamed(const std::string& reason, const Case& test_case, std::vector<Row>& rows);

}  // namespace tilecheck
