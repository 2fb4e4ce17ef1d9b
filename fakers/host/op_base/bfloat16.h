// Ops::Base's bfloat16 number. Arithmetic goes through float.
#pragma once

#include <complex>
#include <limits>

#include "harness/model/half_float.h"

namespace Ops::Base {

using complex64 = std::complex<float>;
using complex128 = std::complex<double>;

struct bfloat16 {
  struct from_bits_t {};
  static constexpr uint16_t NAN_VALUE = 0x7fc0;

  static constexpr from_bits_t from_bits() { return {}; }
  static constexpr bfloat16 epsilon() { return {0x3c00, from_bits()}; }
  static constexpr bfloat16 highest() { return {0x7f7f, from_bits()}; }
  static constexpr bfloat16 lowest() { return {0xff7f, from_bits()}; }
  static constexpr bfloat16 min_positive_normal() { return {0x0080, from_bits()}; }
  static bfloat16 round_to_bfloat16(float number) { return number; }

  constexpr bfloat16() = default;
  constexpr bfloat16(uint16_t bits, from_bits_t) : value(bits) {}
  template <class T>
  bfloat16(const T& number) : value(tilecheck::FloatToBfloat16(static_cast<float>(number))) {}

  operator float() const { return tilecheck::Bfloat16ToFloat(value); }
  bool IsZero() const { return (value & 0x7fff) == 0; }

  uint16_t value = 0;
};

}  // namespace Ops::Base
