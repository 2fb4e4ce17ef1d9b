// Seeded random numbers that are the same with every compiler and standard library.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>

namespace tilecheck {

/// Combines numbers into one well-spread key.
template <class... Parts>
constexpr uint64_t KeyOf(Parts... parts) {
  uint64_t key = 0;
  for (const uint64_t part : {static_cast<uint64_t>(parts)...}) {
    key += part + 0x9e3779b97f4a7c15;  // SplitMix64's constants.
    key = (key ^ (key >> 30)) * 0xbf58476d1ce4e5b9;
    key = (key ^ (key >> 27)) * 0x94d049bb133111eb;
    key ^= key >> 31;
  }
  return key;
}

class Random {
 public:
  explicit Random(uint64_t seed) : state_(KeyOf(seed)) {}

  uint64_t Next() { return KeyOf(state_++); }
  /// From 0 to `count` - 1. `count` must not be 0.
  size_t Below(size_t count) { return Next() % count; }
  /// Both ends included.
  int64_t Between(int64_t low, int64_t high) {
    return low + static_cast<int64_t>(Below(static_cast<size_t>(high - low) + 1));
  }
  /// From 0 up to, but not including, 1.
  double Fraction() { return static_cast<double>(Next() >> 11) * 0x1p-53; }
  bool Chance(double probability) { return Fraction() < probability; }

  /// One of `items`, which must not be empty.
  template <class Range>
  decltype(auto) Pick(Range& items) {
    return items[Below(std::size(items))];
  }
  template <class T>
  T OneOf(std::initializer_list<T> items) {
    return items.begin()[Below(items.size())];
  }

 private:
  uint64_t state_;
};

}  // namespace tilecheck
