// Finds the tiling keys that a preprocessed kernel tests for.
#pragma once

#include "harness/kernel/source_tokens.h"
#include "harness/model/kernel_facts.h"

namespace tilecheck {

/// Sets `keys` and `keys_location`, or else `why_unknown`.
KernelFacts FindKeyTests(TokenSpan kernel);

}  // namespace tilecheck
