// Finds where a preprocessed kernel makes all cores wait for each other, and for which tiling keys.
#pragma once

#include "harness/checks/kernel_text/source_tokens.h"
#include "harness/model/kernel_facts.h"

namespace tilecheck {

/// Sets `sync_all_location` and, if `keys` is known, `keys_without_sync_all`. Only calls in the operator's `folder`
/// count, since shared headers hold much that it never calls. Code is followed by name: naming a class reaches all its
/// methods.
void FindBarriers(TokenSpan kernel, const std::filesystem::path& folder, KernelFacts& facts);

}  // namespace tilecheck
