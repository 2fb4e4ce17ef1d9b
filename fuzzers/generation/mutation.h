// The ways in which a bound case is changed into another.
#pragma once

#include "fuzzers/generation/generator_context.h"

namespace tilecheck {

/// Makes one change, by preference to a part that `reason` names.
/// Returns false if it found nothing to change, or the case became unusable.
bool MutateOnce(GeneratorContext& context, Case& test_case, const std::string& reason);

}  // namespace tilecheck
