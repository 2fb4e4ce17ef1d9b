#include "harness/contract/interval.h"

#include <algorithm>

namespace tilecheck::contracts {
namespace {

// Holds the sum or the product of any two int64_t.
__extension__ using Wide = __int128;

// The search for a divisor gives up after this many candidates, and then narrows nothing more.
constexpr int64_t kMaxDivisorTries = 4096;

// The part of a range that int64_t holds. The rest is an overflow, and so no result.
Interval Representable(Wide low, Wide high) {
  if (low > high || low > INT64_MAX || high < INT64_MIN) return Interval::Empty();
  return {static_cast<int64_t>(std::max<Wide>(low, INT64_MIN)), static_cast<int64_t>(std::min<Wide>(high, INT64_MAX))};
}

// For an operation that is monotonic in each operand, the extremes lie at the corners.
template <class Compute>
Interval OverCorners(Interval left, Interval right, Compute compute) {
  if (left.IsEmpty() || right.IsEmpty()) return Interval::Empty();
  const auto [low, high] = std::minmax({compute(left.low, right.low), compute(left.low, right.high),
                                        compute(left.high, right.low), compute(left.high, right.high)});
  return Representable(low, high);
}

Interval Truth(bool always, bool never) { return {always ? 1 : 0, never ? 0 : 1}; }

Interval AsCondition(Interval value) { return value.IsEmpty() ? value : Truth(value.IsTrue(), value.IsFalse()); }

Interval Quotients(Interval left, Interval right) {
  const auto divide = [](int64_t dividend, int64_t divisor) {
    return divisor == -1 ? -Wide{dividend} : Wide{dividend / divisor};
  };
  return Hull(OverCorners(left, Intersect(right, {1, INT64_MAX}), divide),
              OverCorners(left, Intersect(right, {INT64_MIN, -1}), divide));
}

Interval Remainders(Interval left, Interval right) {
  if (right.IsFalse()) return Interval::Empty();
  if (left.IsSingle() && right.IsSingle()) {
    return left.low == INT64_MIN && right.low == -1 ? Interval::Empty() : Interval::Of(left.low % right.low);
  }
  const Wide largest = std::max(-Wide{right.low}, Wide{right.high}) - 1;
  return Representable(std::clamp<Wide>(left.low, -largest, 0), std::clamp<Wide>(left.high, 0, largest));
}

Interval Bitwise(Operation operation, Interval left, Interval right) {
  if (!left.IsSingle() || !right.IsSingle()) return {};
  if (operation == Operation::kBitAnd) return Interval::Of(left.low & right.low);
  return Interval::Of(operation == Operation::kBitOr ? left.low | right.low : left.low ^ right.low);
}

// `decisive` is the truth of a left operand that settles the result: false for `&&`, and true for `||`.
Interval ShortCircuit(int64_t decisive, Interval left, Interval right) {
  left = AsCondition(left);
  return Hull(left.Contains(decisive) ? Interval::Of(decisive) : Interval::Empty(),
              left.Contains(1 - decisive) ? AsCondition(right) : Interval::Empty());
}

int64_t DivideUp(int64_t dividend, int64_t divisor) { return dividend / divisor + (dividend % divisor > 0 ? 1 : 0); }

// Moves both ends of `factor` to divisors of `product`. Both are positive.
void KeepDivisors(int64_t product, Interval& factor) {
  factor.high = std::min(factor.high, product);
  // A divisor above the square root is found sooner by its small partner, so each step jumps to the next partner.
  for (int64_t tries = 0; tries < kMaxDivisorTries && !factor.IsEmpty() && product % factor.low != 0; ++tries) {
    factor.low = std::max(factor.low + 1, DivideUp(product, product / factor.low));
  }
  for (int64_t tries = 0; tries < kMaxDivisorTries && !factor.IsEmpty() && product % factor.high != 0; ++tries) {
    factor.high = std::min(factor.high - 1, product / DivideUp(product, factor.high));
  }
}

// Sizes are never negative, so products of other numbers are left to the search.
void NarrowFactor(Interval product, Interval other, Interval& factor) {
  if (factor.low < 0 || other.low < 0 || other.high <= 0 || product.high < 0) return;
  factor.low = std::max(factor.low, DivideUp(std::max<int64_t>(product.low, 0), other.high));
  if (other.low > 0) factor.high = std::min(factor.high, product.high / other.low);
  if (product.IsSingle() && product.low > 0) KeepDivisors(product.low, factor);
}

void NarrowDivision(Interval quotient, Interval& left, Interval& right) {
  if (left.low < 0 || right.low < 1 || quotient.low < 0) return;
  left = Intersect(left, Representable(Wide{quotient.low} * right.low, (Wide{quotient.high} + 1) * right.high - 1));
  if (left.IsEmpty()) return;
  if (quotient.low > 0) right.high = std::min(right.high, left.high / quotient.low);
  if (quotient.high < INT64_MAX)
    right = Intersect(right, Representable(Wide{left.low / (quotient.high + 1)} + 1, INT64_MAX));
}

void NarrowRemainder(Interval remainder, Interval& left, Interval& right) {
  if (left.low < 0 || right.low < 1 || !remainder.IsSingle() || remainder.low < 0) return;
  if (right.IsSingle() && remainder.low < right.low) {
    const auto distance = [&](int64_t from, int64_t to) { return to >= from ? to - from : right.low - (from - to); };
    left = Representable(Wide{left.low} + distance(left.low % right.low, remainder.low),
                         Wide{left.high} - distance(remainder.low, left.high % right.low));
  } else if (remainder.low == 0 && left.low > 0) {
    left.low = std::max(left.low, right.low);
    right.high = std::min(right.high, left.high);
    if (left.IsSingle()) KeepDivisors(left.low, right);
  }
}

// Narrows to `left + gap <= right`.
void NarrowOrder(int64_t gap, Interval& left, Interval& right) {
  const Interval below = Representable(INT64_MIN, Wide{right.high} - gap);
  right = Intersect(right, Representable(Wide{left.low} + gap, INT64_MAX));
  left = Intersect(left, below);
}

Interval Without(Interval interval, int64_t value) {
  if (interval == Interval::Of(value)) return Interval::Empty();
  return {interval.low == value ? value + 1 : interval.low, interval.high == value ? value - 1 : interval.high};
}

void NarrowEquality(bool equal, Interval& left, Interval& right) {
  if (equal) {
    left = right = Intersect(left, right);
  } else if (right.IsSingle()) {
    left = Without(left, right.low);
  } else if (left.IsSingle()) {
    right = Without(right, left.low);
  }
}

Interval WithTruth(Interval value, bool truth) {
  return truth ? WithoutZero(value) : Intersect(value, Interval::Of(0));
}

void NarrowShortCircuit(bool decisive, bool result, Interval& left, Interval& right) {
  if (result != decisive) {
    left = WithTruth(left, result);
    right = WithTruth(right, result);
  } else if (WithTruth(left, decisive).IsEmpty()) {
    right = WithTruth(right, decisive);
  } else if (WithTruth(right, decisive).IsEmpty()) {
    left = WithTruth(left, decisive);
  }
}

void NarrowByTruth(Operation operation, bool truth, Interval& left, Interval& right) {
  switch (operation) {
    case Operation::kLess: return truth ? NarrowOrder(1, left, right) : NarrowOrder(0, right, left);
    case Operation::kLessOrEqual: return truth ? NarrowOrder(0, left, right) : NarrowOrder(1, right, left);
    case Operation::kEqual: return NarrowEquality(truth, left, right);
    case Operation::kNotEqual: return NarrowEquality(!truth, left, right);
    case Operation::kAnd: return NarrowShortCircuit(false, truth, left, right);
    case Operation::kOr: return NarrowShortCircuit(true, truth, left, right);
    default: return;
  }
}

}  // namespace

Interval Intersect(Interval left, Interval right) {
  return {std::max(left.low, right.low), std::min(left.high, right.high)};
}

Interval Hull(Interval left, Interval right) {
  if (left.IsEmpty()) return right;
  if (right.IsEmpty()) return left;
  return {std::min(left.low, right.low), std::max(left.high, right.high)};
}

Interval WithoutZero(Interval interval) { return interval.IsEmpty() ? interval : Without(interval, 0); }

Interval Apply(Operation operation, Interval left, Interval right) {
  if (operation == Operation::kAnd) return ShortCircuit(0, left, right);
  if (operation == Operation::kOr) return ShortCircuit(1, left, right);
  if (left.IsEmpty() || right.IsEmpty()) return Interval::Empty();
  constexpr Interval kShifts{0, 63};
  const bool same = left.IsSingle() && left == right;
  switch (operation) {
    case Operation::kAdd: return Representable(Wide{left.low} + right.low, Wide{left.high} + right.high);
    case Operation::kSubtract: return Representable(Wide{left.low} - right.high, Wide{left.high} - right.low);
    case Operation::kMultiply: return OverCorners(left, right, [](int64_t a, int64_t b) { return Wide{a} * b; });
    case Operation::kDivide: return Quotients(left, right);
    case Operation::kRemainder: return Remainders(left, right);
    case Operation::kShiftLeft:
      return OverCorners(left, Intersect(right, kShifts), [](int64_t a, int64_t b) { return a * (Wide{1} << b); });
    case Operation::kShiftRight:
      return OverCorners(left, Intersect(right, kShifts), [](int64_t a, int64_t b) { return Wide{a >> b}; });
    case Operation::kMin: return {std::min(left.low, right.low), std::min(left.high, right.high)};
    case Operation::kMax: return {std::max(left.low, right.low), std::max(left.high, right.high)};
    case Operation::kLess: return Truth(left.high < right.low, left.low >= right.high);
    case Operation::kLessOrEqual: return Truth(left.high <= right.low, left.low > right.high);
    case Operation::kEqual: return Truth(same, Intersect(left, right).IsEmpty());
    case Operation::kNotEqual: return Truth(Intersect(left, right).IsEmpty(), same);
    default: return Bitwise(operation, left, right);
  }
}

void NarrowOperands(Operation operation, Interval result, Interval& left, Interval& right) {
  switch (operation) {
    case Operation::kAdd:
      left = Intersect(left, Apply(Operation::kSubtract, result, right));
      right = Intersect(right, Apply(Operation::kSubtract, result, left));
      return;
    case Operation::kSubtract:
      left = Intersect(left, Apply(Operation::kAdd, result, right));
      right = Intersect(right, Apply(Operation::kSubtract, left, result));
      return;
    case Operation::kMultiply:
      NarrowFactor(result, right, left);
      NarrowFactor(result, left, right);
      return;
    case Operation::kDivide: return NarrowDivision(result, left, right);
    case Operation::kRemainder: return NarrowRemainder(result, left, right);
    case Operation::kMin:
      left.low = std::max(left.low, result.low);
      right.low = std::max(right.low, result.low);
      return;
    case Operation::kMax:
      left.high = std::min(left.high, result.high);
      right.high = std::min(right.high, result.high);
      return;
    default:
      if (result.IsSingle()) NarrowByTruth(operation, result.low != 0, left, right);
  }
}

}  // namespace tilecheck::contracts
