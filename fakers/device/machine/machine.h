// The device model: runs the cores of a launch, for their addresses and not for their values, and judges them.
#pragma once

#include "fakers/device/machine/core.h"
#include "fakers/device/machine/launch.h"

namespace tilecheck::device {

/// What the cores run.
class Program : public CallStacks {
 public:
  /// Runs the kernel to its end, on the core's own fibre.
  virtual void Run(Core& core, uint32_t index) = 0;
  /// A core that has started stops to wait, or goes on. Whatever each core has of its own must be put by, or back.
  virtual void Suspend(uint32_t /*index*/) {}
  virtual void Resume(Core& /*core*/, uint32_t /*index*/) {}
};

/// `fibres` keeps its stacks from one launch to the next. The program may be run several times: see contests.h and
/// divisions.h.
LaunchResult RunOnDevice(const Launch& launch, Program& program, Fibres& fibres);

}  // namespace tilecheck::device
