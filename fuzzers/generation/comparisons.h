// Changes a case so that one of the operator's comparisons comes out the other way.
#pragma once

#include "fuzzers/generation/clues.h"
#include "fuzzers/generation/generator_context.h"

namespace tilecheck {

/// Looks for one side of a comparison among the case's values, ranks, list lengths, dtypes and strings, and puts the
/// other side in its place. If it is not there, scales a number by their ratio, which finds the size where a buffer
/// just fits, or shifts it by their difference, which mends a sum or a remainder. After a rejection the last
/// comparisons come first, and the numbers in the reason count as compared. Returns false if it found nothing to
/// change, or the case became unusable.
bool FollowComparison(GeneratorContext& context, Case& test_case, const Clues& clues);

/// Remembers the strings that the operator compared the case's string attributes with.
void NoteComparedWords(GeneratorContext& context, const Case& test_case, const Clues& clues);

}  // namespace tilecheck
