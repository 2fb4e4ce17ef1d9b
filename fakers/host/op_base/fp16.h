// Ops::Base's half-precision number. It saturates where IEEE's overflows to infinity.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

namespace Ops::Base {

struct tagFp16 {
  uint16_t val = 0;

  tagFp16() = default;
  /// A uint16_t is taken as the bits when constructing, and as a number when assigning.
  tagFp16(const uint16_t& bits) : val(bits) {}
  template <class T>
  tagFp16(const T& number) : val(Round(static_cast<float>(number))) {}
  tagFp16& operator=(const uint16_t& number) { return *this = tagFp16(static_cast<float>(number)); }
  template <class T>
  tagFp16& operator=(const T& number) {
    val = Round(static_cast<float>(number));
    return *this;
  }

  // clang-format off
  tagFp16 operator+(tagFp16 other) const { return toFloat() + other.toFloat(); }
  tagFp16 operator-(tagFp16 other) const { return toFloat() - other.toFloat(); }
  tagFp16 operator*(tagFp16 other) const { return toFloat() * other.toFloat(); }
  tagFp16 operator/(tagFp16 other) const { return toFloat() / other.toFloat(); }
  tagFp16 operator+=(tagFp16 other) { return *this = *this + other; }
  tagFp16 operator-=(tagFp16 other) { return *this = *this - other; }
  tagFp16 operator*=(tagFp16 other) { return *this = *this * other; }
  tagFp16 operator/=(tagFp16 other) { return *this = *this / other; }
  bool operator==(const tagFp16& other) const { return toFloat() == other.toFloat(); }
  bool operator!=(const tagFp16& other) const { return toFloat() != other.toFloat(); }
  bool operator<(const tagFp16& other) const { return toFloat() < other.toFloat(); }
  bool operator>(const tagFp16& other) const { return toFloat() > other.toFloat(); }
  bool operator<=(const tagFp16& other) const { return toFloat() <= other.toFloat(); }
  bool operator>=(const tagFp16& other) const { return toFloat() >= other.toFloat(); }

  operator float() const { return toFloat(); }
  operator double() const { return toFloat(); }
  operator int8_t() const { return toInt8(); }
  operator uint8_t() const { return toUInt8(); }
  operator int16_t() const { return toInt16(); }
  operator uint16_t() const { return toUInt16(); }
  operator int32_t() const { return toInt32(); }
  operator uint32_t() const { return toUInt32(); }
  // clang-format on

  /// 1 or -1 for the bits of an infinity, else 0.
  int IsInf() const;
  float toFloat() const;
  double toDouble() const { return toFloat(); }
  int8_t toInt8() const { return Nearest<int8_t>(); }
  uint8_t toUInt8() const { return Nearest<uint8_t>(); }
  int16_t toInt16() const { return Nearest<int16_t>(); }
  uint16_t toUInt16() const { return Nearest<uint16_t>(); }
  int32_t toInt32() const { return Nearest<int32_t>(); }
  uint32_t toUInt32() const { return Nearest<uint32_t>(); }

 private:
  static uint16_t Round(float number);
  int64_t NearestWithin(int64_t lowest, int64_t highest) const;

  template <class T>
  T Nearest() const {
    return static_cast<T>(NearestWithin(std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
  }
};

using fp16_t = tagFp16;

}  // namespace Ops::Base
