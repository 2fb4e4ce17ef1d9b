// What the copies between global memory and the UB mean.
#pragma once

#include "fakers/device/machine/stream.h"

namespace tilecheck::device {

/// Whether the address is in a table that the kernel declares itself, and that a device would keep in global memory.
bool IsKernelConstant(uint64_t address);

/// Its methods stand for the calls of calls.h.
class CopyEngine {
 public:
  explicit CopyEngine(Stream& stream) : stream_(stream) {}

  void Transfer(const Copy& copy);
  void DropTail(uint64_t global, uint64_t bytes, bool to_global);
  void FillGlobal(uint64_t global, uint64_t bytes, uint64_t constant, uint32_t real_bytes);
  void SetAtomic(bool atomic) { manner_ = atomic ? Manner::kAtomic : Manner::kDirect; }
  Manner MannerOfWrites() const { return manner_; }
  void SetPadding() { has_padding_ = true; }

 private:
  Stream& stream_;
  Manner manner_ = Manner::kDirect;
  bool has_padding_ = false;
};

}  // namespace tilecheck::device
