// The `tilecheck` side of the process in which kernels run (tools/runners/kernel).
#pragma once

#include <memory>

#include "fakers/device/machine/launch.h"
#include "harness/isolation/child_process.h"

namespace tilecheck {

/// Starts the process on first use, and again after a kernel has damaged it. Use it on one thread.
class RunnerProcess {
 public:
  /// A launch that kills the process comes back as skipped. Throws HarnessError if the process cannot be started.
  device::LaunchResult Run(const device::Launch& launch);

 private:
  Descriptor socket_;
  std::unique_ptr<ChildProcess> process_;
};

}  // namespace tilecheck
