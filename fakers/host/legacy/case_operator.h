// A case as the ge::Operator that legacy functions are given.
#pragma once

#include "fakers/host/operator/operator.h"
#include "harness/model/signature.h"

namespace tilecheck {

/// Tiling sees each rank-0 storage shape as [1]; the parser does not.
enum class Scalars : uint8_t { kAsTheyAre, kAsVectors };

/// Constants are readable if the operator declares a value dependency on any input, or has no OpDef to declare one in.
/// A tensor that the case gives by position is named `input0`, `output0` and so on.
ge::Operator MakeOperator(const OpSignature& signature, const Case& bound_case, const std::vector<Port>& outputs,
                          Scalars scalars);

}  // namespace tilecheck
