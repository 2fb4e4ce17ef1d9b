// One core, of either kind: its units, which turn the calls of calls.h into instructions, and its synchronisation.
#pragma once

#include <vector>

#include "fakers/device/machine/copy_engine.h"
#include "fakers/device/machine/cube_unit.h"
#include "fakers/device/machine/register_unit.h"
#include "fakers/device/machine/scalar_unit.h"
#include "fakers/device/machine/stream.h"
#include "fakers/device/machine/vector_unit.h"

namespace tilecheck::device {

/// Its methods may be called only from the core's own fibre, since any of them can end it.
class Core {
 public:
  /// Borrows the device.
  Core(Device& device, uint32_t index)
      : stream(device, index),
        copies(stream),
        vector(stream),
        registers(stream),
        scalar(stream),
        cube(stream, copies) {}

  uint32_t Allocate(uint64_t address, uint64_t bytes, bool is_scratch);
  void ReleaseBuffers();
  void Enqueue(const void* handle);
  void Dequeue(const void* handle);
  void DequeueAgain();

  void PipeBarrier(Pipe pipe);

  void SetFlag(FlagScope scope, uint32_t flag);
  void WaitFlag(FlagScope scope, uint32_t flag, Pipe pipe);
  void SoftBarrier(uint64_t flags, uint32_t cores);
  void Post(uint64_t flags, uint32_t core, uint32_t event);
  void AwaitPost(uint64_t flags, uint32_t core, uint32_t event);

  [[noreturn]] void StopHung(Hang why);
  void NotOnThisChip(const char* call);

  /// Call it when the kernel returns.
  void Return();

  Stream stream;
  CopyEngine copies;
  VectorUnit vector;
  RegisterUnit registers;
  ScalarUnit scalar;
  CubeUnit cube;

 private:
  /// Checks the bounds of the block in which the library keeps a flag, and returns its address.
  uint64_t CheckFlagBlock(uint64_t flags, uint64_t block);

  uint32_t VectorCoreCount() const { return stream.device.launch.block_dim * stream.device.launch.mix.vectors; }

  std::vector<const void*> enqueued_;
};

}  // namespace tilecheck::device
