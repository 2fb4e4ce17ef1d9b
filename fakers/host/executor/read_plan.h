// What a tiling function left in its context.
#pragma once

#include "fakers/host/context/tiling_context.h"
#include "harness/model/plan.h"

namespace tilecheck {

/// Overwrites everything but the layout.
void ReadPlan(gert::TilingContext& context, Plan& plan);

/// Gives the outputs that do not start at zero the values that CANN's graph runtime starts them with.
void SetInitialOutputs(gert::TilingContext& context);

}  // namespace tilecheck
