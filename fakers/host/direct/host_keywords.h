// What the device compiler knows without any header, as far as the host's side of a file uses it.
#pragma once

#include <cstdint>

#include "harness/model/half_float.h"

#define __global__
#define __aicore__
#define __aicpu__
#define __host__
#define __host_aicore__
#define __vector__
#define __cube__
#define __mix__(...)
#define __schedmode__(...)
#define __launch_bounds__(...)
#define __maxnreg__(...)
#define __forceinline__ inline
#define __gm__
#define __kfc_workspace__
#define __grid_constant__
#define GM_ADDR uint8_t*

// These are classes with the device's names, so that a template argument is written as the device would write it.
// NOLINTBEGIN(readability-identifier-naming)
#define TILECHECK_SHORT_FLOAT(Name, FromFloat, ToFloat)           \
  struct Name {                                                   \
    Name() = default;                                             \
    Name(float value) : bits(::tilecheck::FromFloat(value)) {}    \
    operator float() const { return ::tilecheck::ToFloat(bits); } \
    uint16_t bits;                                                \
  }
TILECHECK_SHORT_FLOAT(half, FloatToHalf, HalfToFloat);
TILECHECK_SHORT_FLOAT(bfloat16_t, FloatToBfloat16, Bfloat16ToFloat);
#undef TILECHECK_SHORT_FLOAT
using float16_t = half;

// The host only counts and passes these.
#define TILECHECK_OPAQUE_NUMBER(Name, bytes) \
  struct Name {                              \
    uint8_t bits[bytes];                     \
  }
TILECHECK_OPAQUE_NUMBER(hifloat8_t, 1);
TILECHECK_OPAQUE_NUMBER(fp8_e4m3fn_t, 1);
TILECHECK_OPAQUE_NUMBER(fp8_e5m2_t, 1);
TILECHECK_OPAQUE_NUMBER(fp8_e8m0_t, 1);
TILECHECK_OPAQUE_NUMBER(fp4x2_e2m1_t, 1);
TILECHECK_OPAQUE_NUMBER(fp4x2_e1m2_t, 1);
TILECHECK_OPAQUE_NUMBER(half2, 4);
#undef TILECHECK_OPAQUE_NUMBER
// NOLINTEND(readability-identifier-naming)
