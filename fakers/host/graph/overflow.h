// CANN's checked integer arithmetic.
#pragma once

#include <cstdint>
#include <limits>

namespace ge {

template <class Left, class Right, class Result>
bool MulOverflow(Left left, Right right, Result& result) {
  return __builtin_mul_overflow(left, right, &result);
}

template <class Left, class Right, class Result>
bool AddOverflow(Left left, Right right, Result& result) {
  return __builtin_add_overflow(left, right, &result);
}

template <class T>
struct IntegerChecker {
  /// Whether T can hold the value.
  template <class Value>
  static bool Compat(Value value) {
    T narrowed{};
    return !__builtin_add_overflow(value, 0, &narrowed);
  }
};

}  // namespace ge
