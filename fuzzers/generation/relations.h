// Changes one part of a case and lets the parts that look related follow. Which of them really must is learned from
// what the operator accepts.
#pragma once

#include "fuzzers/generation/chooser.h"
#include "fuzzers/generation/rows.h"

namespace tilecheck {

/// Sets a slot. Candidates to follow are slots that were equal to it, one apart, a multiple or a factor of it, and
/// rows that summed to it.
void ChangeValue(Chooser& chooser, std::vector<Row>& rows, Slot slot, int64_t value);

/// Grows or shrinks a row to `length`. Candidates to follow are rows of its length or twice that, shapes that end or
/// begin as it does, and axes that would point past its end.
void ChangeLength(Chooser& chooser, std::vector<Row>& rows, size_t row, size_t length);

/// Resizes the dynamic ports that had `from` tensors. Candidates to follow are integer attributes that counted them and
/// constants and list attributes with one element for each. Returns false if the case became unusable.
bool ChangeListLength(Chooser& chooser, Case& test_case, size_t from, size_t to);

}  // namespace tilecheck
