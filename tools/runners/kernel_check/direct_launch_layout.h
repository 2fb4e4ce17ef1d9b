// Lays out for the device model a launch that the operator has made itself.
#pragma once

#include "harness/model/direct_launch.h"
#include "tools/build/kernel/kernel_source.h"
#include "tools/runners/kernel_check/launch_of_case.h"

namespace tilecheck {

/// As LaunchOf. The one argument is for the entry of fakers/device/common/direct_entry.h.
device::Launch LayOutDirectLaunch(const KernelSource& source, const PlatformProfile& profile, const Case& bound_case,
                                  const Outcome& outcome, const DirectLaunch& direct);

}  // namespace tilecheck
