// Joins a loaded kernel to the device model: the calls of fakers/device/machine/calls.h end here, and so do its
// signals.
#pragma once

#include "fakers/device/machine/launch.h"
#include "tools/runners/kernel/kernel_library.h"

namespace tilecheck::device {

/// Call it once, from the thread that will run kernels. From then on a kernel that faults, or that loops without
/// calling the model, ends its core and not the process.
void CatchKernelSignals();

LaunchResult RunLaunch(const Launch& launch, KernelLibrary& library);

/// Whether a kernel has faulted, and so may have damaged this process.
bool ProcessIsDamaged();

}  // namespace tilecheck::device
