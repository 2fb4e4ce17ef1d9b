// The short vectors and the arithmetic of SIMT code. Indexes are computed with these, so they give real results.
#pragma once

#include "fakers/device/sdk/register_types.h"

#define TILECHECK_SHORT_VECTORS(name, T)                 \
  using name##1 = T __attribute__((ext_vector_type(1))); \
  using name##2 = T __attribute__((ext_vector_type(2))); \
  using name##3 = T __attribute__((ext_vector_type(3))); \
  using name##4 = T __attribute__((ext_vector_type(4)));
TILECHECK_SHORT_VECTORS(char, int8_t)
TILECHECK_SHORT_VECTORS(uchar, uint8_t)
TILECHECK_SHORT_VECTORS(short, int16_t)
TILECHECK_SHORT_VECTORS(ushort, uint16_t)
TILECHECK_SHORT_VECTORS(int, int32_t)
TILECHECK_SHORT_VECTORS(uint, uint32_t)
TILECHECK_SHORT_VECTORS(long, long)
TILECHECK_SHORT_VECTORS(ulong, unsigned long)
TILECHECK_SHORT_VECTORS(longlong, long long)
TILECHECK_SHORT_VECTORS(ulonglong, unsigned long long)
TILECHECK_SHORT_VECTORS(float, float)
using half2 = half __attribute__((ext_vector_type(2)));
using bfloat16x2_t = bfloat16_t __attribute__((ext_vector_type(2)));

namespace tilecheck::device {

template <class T>
struct SmallFloatPair {
  T x;
  T y;
};

template <ROUND kMode>
inline double Rounded(double value) {
  if (kMode == ROUND::A) return __builtin_round(value);
  if (kMode == ROUND::F) return __builtin_floor(value);
  if (kMode == ROUND::C) return __builtin_ceil(value);
  return kMode == ROUND::Z ? __builtin_trunc(value) : __builtin_rint(value);
}

/// An integer result is rounded as asked and saturates. A float result is the nearest one.
template <class To, ROUND kMode, class From>
inline To Converted(From value) {
  if constexpr (std::is_integral_v<To> && !std::is_integral_v<From>) {
    const double whole = Rounded<kMode>(static_cast<float>(value));
    if (whole >= static_cast<double>(std::numeric_limits<To>::max())) return std::numeric_limits<To>::max();
    return whole > static_cast<double>(std::numeric_limits<To>::min()) ? static_cast<To>(whole)
                                                                       : std::numeric_limits<To>::min();
  } else if constexpr (std::is_integral_v<To>) {
    return static_cast<To>(value);
  } else {
    return static_cast<To>(static_cast<float>(value));
  }
}

}  // namespace tilecheck::device

using hifloat8x2_t = tilecheck::device::SmallFloatPair<hifloat8_t>;
using float8_e4m3x2_t = tilecheck::device::SmallFloatPair<float8_e4m3_t>;
using float8_e5m2x2_t = tilecheck::device::SmallFloatPair<float8_e5m2_t>;

#define TILECHECK_CONVERT(To)                                \
  template <ROUND kMode, RoundingSaturation, class From>     \
  inline To __cvt_##To(From value) {                         \
    return ::tilecheck::device::Converted<To, kMode>(value); \
  }
#define TILECHECK_CONVERT_PAIR(To)                       \
  template <ROUND kMode, RoundingSaturation, class From> \
  inline To __cvt_##To(From pair) {                      \
    To converted;                                        \
    converted.x = static_cast<float>(pair.x);            \
    converted.y = static_cast<float>(pair.y);            \
    return converted;                                    \
  }
TILECHECK_EACH(TILECHECK_CONVERT, float, half, bfloat16_t, int32_t, uint32_t, int64_t, uint64_t)
TILECHECK_EACH(TILECHECK_CONVERT_PAIR, float2, half2, bfloat16x2_t, hifloat8x2_t, float8_e4m3x2_t, float8_e5m2x2_t)

#define TILECHECK_FLOAT_FUNCTION(name)                                       \
  template <class T>                                                         \
  inline T __##name##f(T value) {                                            \
    if constexpr (std::is_convertible_v<T, float>) {                         \
      return static_cast<T>(__builtin_##name##f(static_cast<float>(value))); \
    } else {                                                                 \
      return T{__##name##f(value.x), __##name##f(value.y)};                  \
    }                                                                        \
  }
TILECHECK_EACH(TILECHECK_FLOAT_FUNCTION, ceil, exp, fabs, floor, log, rint, round, sqrt)

template <class T>
inline T __exp(T value) {
  return __expf(value);
}
template <class T>
inline T __log(T value) {
  return __logf(value);
}
template <class T>
inline T __fma(T a, T b, T c) {
  return a * b + c;
}
template <class T>
inline T __max(T a, T b) {
  return a < b ? b : a;
}
template <class T>
inline T __min(T a, T b) {
  return b < a ? b : a;
}
inline float __fmaxf(float a, float b) { return __builtin_fmaxf(a, b); }
inline float __fminf(float a, float b) { return __builtin_fminf(a, b); }
inline float __powf(float base, float exponent) { return __builtin_powf(base, exponent); }
inline bool __isnan(float value) { return __builtin_isnan(value); }
inline bool __isinf(float value) { return __builtin_isinf(value); }
inline bool __isfinite(float value) { return __builtin_isfinite(value); }
inline int signbitf(float value) { return __builtin_signbit(value) != 0; }

// The SDK declares these as static functions, and leaves their bodies to the compiler.

static inline unsigned __umulhi(unsigned a, unsigned b) { return uint64_t{a} * b >> 32; }
static inline int __mulhi(int a, int b) { return int64_t{a} * b >> 32; }
static inline unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
  return static_cast<unsigned __int128>(a) * b >> 64;
}
static inline long long __mul64hi(long long a, long long b) { return static_cast<__int128>(a) * b >> 64; }
static inline long long __mul_i32toi64(int a, int b) { return int64_t{a} * b; }
static inline unsigned long long __mul_i32toi64(unsigned a, unsigned b) { return uint64_t{a} * b; }
static inline float __fdividef(float a, float b) { return a / b; }

#define TILECHECK_BIT_FUNCTIONS(T)                                                                            \
  static inline int __popc(unsigned T bits) { return __builtin_popcountll(bits); }                            \
  static inline int __ffs(T bits) { return __builtin_ffsll(bits); }                                           \
  static inline int __clz(T bits) {                                                                           \
    return bits == 0 ? 8 * sizeof(T) : __builtin_clzll(static_cast<unsigned T>(bits)) - (64 - 8 * sizeof(T)); \
  }                                                                                                           \
  static inline unsigned T __brev(unsigned T bits) { return __builtin_bitreverse64(bits) >> (64 - 8 * sizeof(T)); }
TILECHECK_EACH(TILECHECK_BIT_FUNCTIONS, int, long, long long)

static inline unsigned __byte_perm(unsigned low, unsigned high, unsigned selectors) {
  const uint64_t bytes = uint64_t{high} << 32 | low;
  unsigned result = 0;
  for (int i = 0; i < 4; ++i) result |= (bytes >> 8 * (selectors >> 4 * i & 7) & 0xFF) << 8 * i;
  return result;
}
