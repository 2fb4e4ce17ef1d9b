// The integer helpers of Ops::Base. They answer a divisor of zero as CANN does, and tell the executor.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "fakers/host/probe/probe.h"

namespace tilecheck {

template <class T>
using IfInteger = std::enable_if_t<std::is_integral_v<T>, T>;

}  // namespace tilecheck

namespace Ops::Base {

/// Rounds toward zero, whatever the name says.
template <class T>
tilecheck::IfInteger<T> FloorDiv(T value, T divisor) {
  if (divisor != 0) return static_cast<T>(value / divisor);
  tilecheck::probe::ZeroDivisor("FloorDiv");
  return value;
}

template <class T>
tilecheck::IfInteger<T> CeilDiv(T value, T divisor) {
  if (divisor == 0) {
    tilecheck::probe::ZeroDivisor("CeilDiv");
    return value;
  }
  const bool rounded_down = value % divisor != 0 && (value > 0) == (divisor > 0);
  return static_cast<T>(value / divisor + static_cast<T>(rounded_down));
}

template <class T>
tilecheck::IfInteger<T> FloorAlign(T value, T unit) {
  if (unit != 0) return static_cast<T>(value - value % unit);
  tilecheck::probe::ZeroDivisor("FloorAlign");
  return 0;
}

/// Saturates at the largest T.
template <class T>
tilecheck::IfInteger<T> CeilAlign(T value, T unit) {
  if (unit == 0) {
    tilecheck::probe::ZeroDivisor("CeilAlign");
    return 0;
  }
  constexpr T kLargest = std::numeric_limits<T>::max();
  const T units = Ops::Base::CeilDiv(value, unit);
  return units <= kLargest / unit ? static_cast<T>(units * unit) : kLargest;
}

/// Within one epsilon. As in CANN, an infinity equals every number of its sign.
template <class T>
std::enable_if_t<std::is_floating_point_v<T>, bool> IsFloatEqual(T left, T right) {
  if (std::isunordered(left, right)) return false;
  return std::isfinite(left) && std::isfinite(right) ? std::abs(left - right) <= std::numeric_limits<T>::epsilon()
                                                     : std::signbit(left) == std::signbit(right);
}

/// The largest power of two that is at most `value`, and 1 for 0.
uint64_t LastPow2(uint64_t value);

/// MurmurHash3, except that CANN takes the odd bytes from the start of the data instead of its end.
uint32_t MurmurHash(const void* data, uint32_t size, uint32_t seed = 271828);

struct SplitResult {
  int32_t splitCount = 0;
  int64_t splitFactor = 0;
  int64_t splitTailFactor = 0;
};

/// Both return false unless their arguments are positive. A single piece of the second has a `splitFactor` of 0.
bool SplitIntoEqualByParts(int64_t length, int32_t parts, SplitResult& result);
bool SplitIntoEqualByFactor(int64_t length, int32_t factor, SplitResult& result);

}  // namespace Ops::Base
