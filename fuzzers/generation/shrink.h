// Makes a failing case smaller. Values that were equal and aligned shrink together, so tensors that matched still do.
#pragma once

#include <functional>
#include <vector>

#include "harness/model/signature.h"

namespace tilecheck {

/// Grows with the number of tensors, their ranks and the size of every number.
double Complexity(const Case& bound_case);

/// Bound cases that are one step simpler, the boldest steps first. None has a new zero dim.
std::vector<Case> ShrinkCandidates(const Case& bound_case, const OpSignature& signature);

/// The simplest case found for which `still_fails` holds, asking it at most `max_attempts` times.
Case Shrink(Case bound_case, const OpSignature& signature, const std::function<bool(const Case&)>& still_fails,
            size_t max_attempts = 500);

}  // namespace tilecheck
