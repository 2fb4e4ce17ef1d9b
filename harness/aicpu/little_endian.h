// Packed integers in byte buffers. The caller has checked that they lie inside.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

namespace tilecheck {

static_assert(std::endian::native == std::endian::little, "CANN's hosts and devices are little-endian");

inline uint64_t LoadUnsigned(std::span<const uint8_t> bytes, size_t offset, size_t width) {
  uint64_t value = 0;
  std::memcpy(&value, bytes.subspan(offset, width).data(), width);
  return value;
}

inline void StoreUnsigned(std::span<uint8_t> bytes, size_t offset, size_t width, uint64_t value) {
  std::memcpy(bytes.subspan(offset, width).data(), &value, width);
}

}  // namespace tilecheck
