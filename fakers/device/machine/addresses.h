// How one 64-bit address tells which memory it means.
//
// Pointers into the UB count from 0, as on a device. Global memory is virtual: each region has a slot of addresses that
// no process can map, and starts in the middle of it, so that an access before its start is still known to be its own.
// What lies between the two is the process's own memory, where the kernel's variables are.
#pragma once

#include <cstdint>

#include "fakers/device/machine/calls.h"

namespace tilecheck::device {

/// Kernels keep cache hints in the top four bits of a global address.
constexpr uint64_t kAddressMask = (uint64_t{1} << 60) - 1;
constexpr uint64_t kGlobalTag = uint64_t{1} << 59;
constexpr int kSlotBits = 46;
constexpr uint64_t kMaxRegions = kGlobalTag >> kSlotBits;
constexpr uint64_t kSlotMiddle = uint64_t{1} << (kSlotBits - 1);
/// A 32-bit offset of 8-byte elements stays nearer to 0 than this, and no process's own memory does.
constexpr int64_t kUbReach = int64_t{1} << 36;

constexpr uint64_t AddressOf(uint64_t region) { return kGlobalTag + (region << kSlotBits) + kSlotMiddle; }

constexpr bool IsInUb(uint64_t address) {
  return static_cast<int64_t>(address)<kUbReach&& static_cast<int64_t>(address)> - kUbReach;
}
constexpr bool IsGlobal(uint64_t address) { return !IsInUb(address) && (address & kGlobalTag) != 0; }
constexpr bool IsInSharedBuffer(uint64_t address) { return address >> 48 == kSharedBufferTag >> 48; }
constexpr bool IsUnknownValue(uint64_t address) { return address >> 48 == kUnknownValueTag >> 48; }

constexpr uint64_t RegionOf(uint64_t address) { return (address & (kGlobalTag - 1)) >> kSlotBits; }
constexpr int64_t OffsetOf(uint64_t address) {
  return static_cast<int64_t>((address & kAddressMask) - AddressOf(RegionOf(address)));
}

}  // namespace tilecheck::device
