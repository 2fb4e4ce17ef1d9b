// The device's memory, as far as the host's code can tell: which allocations exist, and what was copied into them. An
// allocation takes no memory here, whatever its size.
#pragma once

#include <memory>
#include <span>

#include "harness/model/direct_launch.h"

namespace tilecheck::direct {

struct Allocation {
  /// Where one copy of the host's has gone.
  struct Piece {
    Bytes bytes;
    const void* type_marker;  ///< Of the struct that was copied, or null.
    uint64_t call;            ///< The number of the operator's call that made the copy.
  };

  uint64_t slot = 0;
  DirectBuffer facts{};  ///< Without its pieces.
  std::map<uint64_t, Piece> pieces{};
  const void* input_tensor = nullptr;  ///< The `gert::Tensor` of an input, while the call lasts.
  bool was_launched_on = false;

  void* Address(int64_t offset = 0) const;
  bool Holds(int64_t offset, uint64_t bytes) const;

  /// These three take a range that it holds.
  void Write(uint64_t offset, std::span<const uint8_t> bytes, const void* type_marker = nullptr);
  /// The range has been written with values that are not known.
  void Forget(uint64_t offset, uint64_t bytes);
  /// Returns false, and writes nothing, if the bytes are not known.
  bool Read(uint64_t offset, std::span<uint8_t> into) const;

  void Zero();
};

/// Null if the chip's memory cannot hold that much. The address is valid for as long as the allocation lives.
std::shared_ptr<Allocation> AllocateOnDevice(uint64_t bytes);

struct DevicePlace {
  std::shared_ptr<Allocation> allocation;  ///< Null if the address is in none.
  int64_t offset = 0;
};
DevicePlace FindOnDevice(uint64_t address);
DevicePlace FindOnDevice(const void* address);

/// Counts the calls of the operator, which may keep an allocation from one to the next.
uint64_t& CallNumber();

}  // namespace tilecheck::direct
