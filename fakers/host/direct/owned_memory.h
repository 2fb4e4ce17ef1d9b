// What the operator has allocated through AscendCL and not yet freed.
#pragma once

#include <map>

#include "fakers/host/direct/device_memory.h"

namespace tilecheck::direct {

struct OwnedMemory {
  /// What a new block on the host holds.
  static constexpr uint8_t kUnfilledByte = 0xcd;

  std::map<const void*, std::shared_ptr<Allocation>> on_device;
  std::map<const void*, Bytes> on_host;

  static OwnedMemory& Get() {
    static OwnedMemory memory;
    return memory;
  }
};

}  // namespace tilecheck::direct
