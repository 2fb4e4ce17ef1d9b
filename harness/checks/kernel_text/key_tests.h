// Finds the tiling keys that a preprocessed kernel tests for.
#pragma once

#include "harness/checks/kernel_text/source_tokens.h"
#include "harness/model/kernel_facts.h"

namespace tilecheck {

/// Sets `keys` and `keys_location`, or else `why_unknown`.
KernelFacts FindKeyTests(TokenSpan kernel);

/// A branch of an `if` or `#if`, with its condition, that runs only for some keys.
struct KeyBranch {
  TokenSpan code;
  std::set<uint64_t> keys;
};

/// Complete only for a kernel whose keys are known.
std::vector<KeyBranch> FindKeyBranches(TokenSpan kernel);

}  // namespace tilecheck
