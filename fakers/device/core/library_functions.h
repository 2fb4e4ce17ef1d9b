// The element-wise functions of the high-level library. They work in scratch space: the given buffer, or else the part
// of the UB that no buffer has. On the 950 they keep their work in registers.
#pragma once

#include "fakers/device/core/element_wise.h"

namespace tilecheck::device {

/// A function goes through its elements in pieces that fit its scratch, and a piece is a block at least.
inline void NeedLibraryScratch(const char* function) {
  if (__NPU_ARCH__ != 3510) tilecheck_needs_free_ub(function, kBlockBytes);
}

}  // namespace tilecheck::device

namespace AscendC {

#define TILECHECK_FUNCTION_OF_ONE(Name, needs_scratch)                                                        \
  template <class T, bool kReuseSource = false, bool = false>                                                 \
  inline void Name(const LocalTensor<T>& to, const LocalTensor<T>& from, uint32_t count) {                    \
    if (needs_scratch) tilecheck::device::NeedLibraryScratch(#Name);                                          \
    Abs(to, from, count);                                                                                     \
  }                                                                                                           \
  template <class T, bool kReuseSource = false>                                                               \
  inline void Name(const LocalTensor<T>& to, const LocalTensor<T>& from) {                                    \
    Name(to, from, from.GetSize());                                                                           \
  }                                                                                                           \
  template <class T, bool kReuseSource = false, bool = false>                                                 \
  inline void Name(const LocalTensor<T>& to, const LocalTensor<T>& from, const LocalTensor<uint8_t>& scratch, \
                   uint32_t count) {                                                                          \
    Abs(to, from, count);                                                                                     \
    tilecheck_scatter(scratch.GetPhyAddr());                                                                  \
  }

#define TILECHECK_FUNCTION_OF_TWO(Name)                                                                          \
  template <class T, bool kReuseSource = false>                                                                  \
  inline void Name(const LocalTensor<T>& to, const LocalTensor<T>& a, const LocalTensor<T>& b, uint32_t count) { \
    tilecheck::device::NeedLibraryScratch(#Name);                                                                \
    Add(to, a, b, count);                                                                                        \
  }                                                                                                              \
  template <class T, bool kReuseSource = false>                                                                  \
  inline void Name(const LocalTensor<T>& to, const LocalTensor<T>& a, const LocalTensor<T>& b,                   \
                   const LocalTensor<uint8_t>& scratch, uint32_t count) {                                        \
    Add(to, a, b, count);                                                                                        \
    tilecheck_scatter(scratch.GetPhyAddr());                                                                     \
  }

#define TILECHECK_LIBRARY_FUNCTION(Name) TILECHECK_FUNCTION_OF_ONE(Name, true)
/// The hardware rounds floats by itself.
#define TILECHECK_ROUNDING_FUNCTION(Name) TILECHECK_FUNCTION_OF_ONE(Name, sizeof(T) != sizeof(float))

TILECHECK_EACH(TILECHECK_LIBRARY_FUNCTION, Acos, Acosh, Asin, Asinh, Atan, Atanh, Cos, Cosh)
TILECHECK_EACH(TILECHECK_LIBRARY_FUNCTION, Erf, Erfc, FasterGelu, Gelu, Lgamma, Sigmoid, Sign, Sin)
TILECHECK_EACH(TILECHECK_LIBRARY_FUNCTION, Sinh, Tan, Tanh)
TILECHECK_EACH(TILECHECK_ROUNDING_FUNCTION, Ceil, Floor, Round, Trunc)
TILECHECK_FUNCTION_OF_ONE(Log, false)
TILECHECK_FUNCTION_OF_ONE(Silu, false)
TILECHECK_EACH(TILECHECK_FUNCTION_OF_TWO, Fmod, Power, Xor)

template <class T, bool kReuseSource = false>
inline void Power(const LocalTensor<T>& to, const LocalTensor<T>& base, tilecheck::device::ScalarOf<T>,
                  uint32_t count) {
  Power(to, base, base, count);
}

}  // namespace AscendC
