// Makes a failing case smaller. Values that were equal and aligned shrink together, so tensors that matched still do.
#pragma once

#include <functional>
#include <vector>

#include "harness/contract/bound_contract.h"
#include "harness/model/signature.h"

namespace tilecheck {

/// Grows with the number of tensors, their ranks and the size of every number.
double Complexity(const Case& bound_case);

/// Makes the rest of a case follow one step that was taken from `before`, as a contract demands. Returns false if it
/// cannot.
using FollowStep = std::function<bool(Case& after, const Case& before)>;

/// Keeps a case that is inside the contract inside it. Borrows the contract.
FollowStep StayInside(const BoundContract& contract);

/// Coarse steps come near the least failing number in few runs. Fine ones find it exactly.
enum class StepSize : uint8_t { kCoarse, kFine };

/// Bound cases that are one step simpler, the boldest steps first. None has a new zero dim.
std::vector<Case> ShrinkCandidates(const Case& bound_case, const OpSignature& signature, const FollowStep& follow = {},
                                   StepSize step_size = StepSize::kCoarse);

/// The simplest case found for which `still_fails` holds, asking it at most `max_attempts` times.
Case Shrink(Case bound_case, const OpSignature& signature, const std::function<bool(const Case&)>& still_fails,
            size_t max_attempts = 500, const FollowStep& follow = {});

}  // namespace tilecheck
