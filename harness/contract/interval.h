// C's integer arithmetic on ranges of numbers. On single numbers it is exact, and an operation that C leaves undefined,
// such as an overflow or a division by zero, has no result.
#pragma once

#include <cstdint>

namespace tilecheck::contracts {

/// The numbers from `low` to `high`, both included. It is empty if `low` is the greater.
struct Interval {
  int64_t low = INT64_MIN;
  int64_t high = INT64_MAX;

  static constexpr Interval Of(int64_t value) { return {value, value}; }
  static constexpr Interval Empty() { return {1, 0}; }

  bool IsEmpty() const { return low > high; }
  bool IsSingle() const { return low == high; }
  bool Contains(int64_t value) const { return low <= value && value <= high; }
  /// As a condition, whether every number is true, or every number is false.
  bool IsTrue() const { return !IsEmpty() && !Contains(0); }
  bool IsFalse() const { return low == 0 && high == 0; }

  bool operator==(const Interval&) const = default;
};

/// What an expression does with two operands. C's other operators are written in terms of these.
enum class Operation : uint8_t {
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kRemainder,
  kShiftLeft,
  kShiftRight,
  kBitAnd,
  kBitOr,
  kBitXor,
  kMin,
  kMax,
  kLess,
  kLessOrEqual,
  kEqual,
  kNotEqual,
  kAnd,
  kOr,
};

Interval Intersect(Interval left, Interval right);
/// The least interval that holds both.
Interval Hull(Interval left, Interval right);

/// Holds every result that operands from these intervals give. `&&` and `||` need no right operand where C would not
/// evaluate it.
Interval Apply(Operation operation, Interval left, Interval right);

/// Takes numbers off the ends of the operands that cannot give a result in `result`. It never takes one that can.
void NarrowOperands(Operation operation, Interval result, Interval& left, Interval& right);

/// The interval without 0, as far as an interval can say that.
Interval WithoutZero(Interval interval);

}  // namespace tilecheck::contracts
