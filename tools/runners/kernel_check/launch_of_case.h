// Lays a case and its plan out as the runtime would for the kernel: the regions of global memory, and the arguments.
#pragma once

#include "fakers/device/machine/launch.h"
#include "harness/model/outcome.h"
#include "harness/model/platform_profile.h"
#include "harness/model/signature.h"

namespace tilecheck {

/// All of the launch but its library and its budget. The arguments are the inputs, the outputs, a buffer for shapes if
/// the kernel decides any, the workspace and the tiling data. Throws KernelSkipped if the case cannot be laid out.
device::Launch LaunchOf(const OpSignature& signature, const PlatformProfile& profile, const Case& bound_case,
                        const Outcome& outcome);

}  // namespace tilecheck
