// Views of global memory, and of a core's own memories.
#pragma once

#include "fakers/device/common/cube.h"
#include "fakers/device/core/constants.h"

namespace tilecheck::device {

constexpr Memory MemoryAt(AscendC::TPosition position) {
  using AscendC::TPosition;
  switch (position) {
    case TPosition::A1:
    case TPosition::B1:
    case TPosition::C1: return Memory::kL1;
    case TPosition::A2: return Memory::kL0A;
    case TPosition::B2: return Memory::kL0B;
    case TPosition::C2: return Memory::kBiasTable;
    case TPosition::CO1: return Memory::kL0C;
    case TPosition::GM:
    case TPosition::CO2: return Memory::kGlobal;
    default: return Memory::kUb;
  }
}

/// One buffer that InitBuffer made.
struct BufferSlot {
  uint64_t address;
  uint32_t bytes;
  uint32_t owner;  ///< The number by which the model knows the buffer, or its pool.
  bool in_use;
  /// On the 950 a buffer of a queue in the UB has a lock. Any other takes an event whenever it changes hands.
  uint8_t lock;
  int8_t entry_event;
  int8_t free_event;
  uint8_t free_pipes;  ///< The HardEvent that `free_event` is an id of.
};

}  // namespace tilecheck::device

namespace AscendC {

template <class T>
class GlobalTensor {
 public:
  using PrimType = T;

  /// The size is only what GetSize returns. As on a device, it bounds nothing.
  void SetGlobalBuffer(const T* address, uint64_t size = 0) {
    address_ = const_cast<T*>(address);
    size_ = size;
  }
  T* GetPhyAddr(uint64_t offset = 0) const { return address_ + offset; }
  uint64_t GetSize() const { return size_; }

  GlobalTensor operator[](uint64_t offset) const {
    GlobalTensor rest;
    rest.SetGlobalBuffer(address_ + offset, size_ - offset);
    return rest;
  }

  T& operator()(uint64_t index) const {
    // A null pointer would be taken for the start of the UB.
    if (address_ == nullptr) tilecheck_expect_global(0);
    return address_[index];
  }
  T GetValue(uint64_t index) const { return (*this)(index); }
  void SetValue(uint64_t index, T value) const { (*this)(index) = value; }

  template <auto...>
  void SetL2CacheHint(CacheMode) {}

  uint64_t Address() const { return tilecheck::device::AddressIn(address_); }
  tilecheck::device::Place Place() const { return {tilecheck::device::Memory::kGlobal, Address()}; }

 private:
  T* address_ = nullptr;
  uint64_t size_ = 0;
};

template <class T>
class LocalTensor {
 public:
  using PrimType = T;

  LocalTensor() = default;
  /// A tensor that the kernel places by hand has no bounds but those of its memory.
  LocalTensor(TPosition position, uint32_t address, uint32_t size)
      : LocalTensor(nullptr, tilecheck::device::MemoryAt(position), address, size * sizeof(T)) {}
  LocalTensor(tilecheck::device::BufferSlot* slot, tilecheck::device::Memory memory, uint32_t address, uint32_t bytes)
      : slot_(slot), memory_(memory), address_(address), bytes_(bytes) {}

  uint32_t GetSize() const { return bytes_ / sizeof(T); }
  uint32_t GetLength() const { return bytes_; }
  void SetSize(uint32_t size) { bytes_ = size * sizeof(T); }
  void SetBufferLen(uint32_t bytes) { bytes_ = bytes; }
  uint64_t GetPhyAddr(uint32_t offset = 0) const { return address_ + uint64_t{offset} * sizeof(T); }

  /// As on a device, the address has 32 bits.
  LocalTensor operator[](uint32_t offset) const {
    const uint32_t skipped = offset * sizeof(T);
    return {slot_, memory_, address_ + skipped, bytes_ - skipped};
  }

  template <class Other>
  LocalTensor<Other> ReinterpretCast() const {
    return {slot_, memory_, address_, bytes_};
  }

  T& operator()(uint32_t index) const { return Element(index); }
  T GetValue(uint32_t index) const { return Element(index); }
  template <class Value>
  void SetValue(uint32_t index, Value value) const {
    Element(index) = static_cast<T>(value);
  }

  tilecheck::device::BufferSlot* Slot() const { return slot_; }
  tilecheck::device::Place Place() const { return {memory_, address_}; }
  bool IsInUb() const { return memory_ == tilecheck::device::Memory::kUb; }
  uint32_t Buffer() const { return slot_ != nullptr ? slot_->owner : tilecheck::device::kNoBuffer; }

 private:
  // The access itself has only an address, which may lie in the next buffer. The tensor knows which one is meant.
  T& Element(uint32_t index) const {
    const uint64_t address = GetPhyAddr(index);
    if (slot_ != nullptr && address - slot_->address >= slot_->bytes) tilecheck_expect_in_buffer(Buffer());
    return *reinterpret_cast<T*>(address);
  }

  tilecheck::device::BufferSlot* slot_ = nullptr;
  tilecheck::device::Memory memory_ = tilecheck::device::Memory::kUb;
  uint32_t address_ = 0;
  uint32_t bytes_ = 0;
};

}  // namespace AscendC
