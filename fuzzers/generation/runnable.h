// Keeps generated cases to those that a runtime could hand to an operator.
#pragma once

#include "fuzzers/generation/generator_context.h"

namespace tilecheck {

/// Restores what a runtime guarantees: the ranks that formats prescribe, contents for the inputs that are read, and
/// plausible outputs. Returns false if the case cannot exist, as when it does not fit in device memory.
bool MakeRunnable(GeneratorContext& context, Case& test_case);

}  // namespace tilecheck
