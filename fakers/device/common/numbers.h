// The device's number types, and values that the model does not know.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "fakers/device/machine/calls.h"

using half = _Float16;
using float16_t = _Float16;
using float32_t = float;
using bfloat16_t = __bf16;

namespace tilecheck::device {

/// A value that comes from `source`, which the model cannot compute. See kUnknownValueTag.
template <class T>
inline T UnknownValue(const char* source) {
  return *reinterpret_cast<const T*>(reinterpret_cast<uint64_t>(source) + kUnknownValueTag);
}

/// A float of 8 bits or fewer. Kernels only move these, so no conversion keeps a value.
template <int kFormat>
struct SmallFloat {
  uint8_t bits;

  SmallFloat() = default;
  template <class T, class = decltype(static_cast<float>(std::declval<T>()))>
  constexpr SmallFloat(T) : bits(0) {}
  operator float() const { return UnknownValue<float>("a conversion of an 8-bit float"); }
};

template <class T>
inline uint64_t AddressIn(T pointer) {
  return (uint64_t)pointer;
}

template <class T>
inline uint64_t PlainBits(T value) {
  uint64_t bits = 0;
  __builtin_memcpy(&bits, &value, sizeof value < sizeof bits ? sizeof value : sizeof bits);
  return bits;
}

/// What the model knows a scalar operand by.
template <class T>
__attribute__((always_inline)) inline uint64_t ScalarBits(T value) {
  return tilecheck_scalar(PlainBits(value));
}

/// The size of an integer that a kernel fills memory with, if the model can give it back when that memory is read; or
/// 0.
template <class T>
__attribute__((always_inline)) inline uint32_t RealBytesOf(T value) {
  return std::is_integral_v<T> && sizeof value <= sizeof(uint32_t) && tilecheck_is_real(PlainBits(value)) ? sizeof value
                                                                                                          : 0;
}

constexpr uint64_t RoundUpToBlock(uint64_t bytes) { return (bytes + kBlockBytes - 1) / kBlockBytes * kBlockBytes; }

}  // namespace tilecheck::device
