// The vector calls that make each element of their result from the same element of their sources: arithmetic, casts,
// fills, comparisons and selections.
#pragma once

#include "fakers/device/common/each.h"
#include "fakers/device/core/vector_calls.h"

namespace tilecheck::device {

using AscendC::LocalTensor;

template <bool kSetMask, class To, class From>
inline void MapOne(const LocalTensor<To>& to, const LocalTensor<From>& from, const MaskArgument& mask, uint8_t count,
                   const AscendC::UnaryRepeatParams& strides) {
  const Repeats repeats = MaskedRepeats<kSetMask, To, From>(mask, count);
  TouchStrided(from, repeats, strides.srcBlkStride, strides.srcRepStride, kRead);
  TouchStrided(to, repeats, strides.dstBlkStride, strides.dstRepStride, kWrite);
}

template <bool kSetMask, class T>
inline Repeats ReadTwo(const LocalTensor<T>& a, const LocalTensor<T>& b, const MaskArgument& mask, uint8_t count,
                       const AscendC::BinaryRepeatParams& strides) {
  const Repeats repeats = MaskedRepeats<kSetMask, T>(mask, count);
  TouchStrided(a, repeats, strides.src0BlkStride, strides.src0RepStride, kRead);
  TouchStrided(b, repeats, strides.src1BlkStride, strides.src1RepStride, kRead);
  return repeats;
}

/// The result of a comparison, and the choices of a selection, are a bit for each element.
template <class T>
inline void TouchBits(const LocalTensor<T>& bits, uint64_t elements, uint32_t flags) {
  tilecheck_touch(bits.GetPhyAddr(), (elements + 7) / 8, flags | kBlockAligned, bits.Buffer());
}

/// A scalar operand takes its type from the tensors.
template <class T>
using ScalarOf = typename std::remove_cv<T>::type;

}  // namespace tilecheck::device

namespace AscendC {

#define TILECHECK_UNARY_CALL(Name)                                                                             \
  template <class T, bool kSetMask = true>                                                                     \
  inline void Name(const LocalTensor<T>& to, const LocalTensor<T>& from, int32_t count) {                      \
    tilecheck::device::MapElements(count, to, from);                                                           \
  }                                                                                                            \
  template <class T, bool kSetMask = true>                                                                     \
  inline void Name(const LocalTensor<T>& to, const LocalTensor<T>& from, tilecheck::device::MaskArgument mask, \
                   uint8_t repeats, const UnaryRepeatParams& strides) {                                        \
    tilecheck::device::MapOne<kSetMask>(to, from, mask, repeats, strides);                                     \
  }

#define TILECHECK_SCALAR_CALL(Name)                                                                           \
  template <class T, bool kSetMask = true>                                                                    \
  inline void Name(const LocalTensor<T>& to, const LocalTensor<T>& from, tilecheck::device::ScalarOf<T>,      \
                   int32_t count) {                                                                           \
    tilecheck::device::MapElements(count, to, from);                                                          \
  }                                                                                                           \
  template <class T, bool kSetMask = true>                                                                    \
  inline void Name(const LocalTensor<T>& to, const LocalTensor<T>& from, tilecheck::device::ScalarOf<T>,      \
                   tilecheck::device::MaskArgument mask, uint8_t repeats, const UnaryRepeatParams& strides) { \
    tilecheck::device::MapOne<kSetMask>(to, from, mask, repeats, strides);                                    \
  }

#define TILECHECK_BINARY_CALL(Name)                                                                               \
  template <class T, bool kSetMask = true>                                                                        \
  inline void Name(const LocalTensor<T>& to, const LocalTensor<T>& a, const LocalTensor<T>& b, int32_t count) {   \
    tilecheck::device::MapElements(count, to, a, b);                                                              \
  }                                                                                                               \
  template <class T, bool kSetMask = true>                                                                        \
  inline void Name(const LocalTensor<T>& to, const LocalTensor<T>& a, const LocalTensor<T>& b,                    \
                   tilecheck::device::MaskArgument mask, uint8_t repeats, const BinaryRepeatParams& strides) {    \
    using namespace tilecheck::device;                                                                            \
    TouchStrided(to, ReadTwo<kSetMask>(a, b, mask, repeats, strides), strides.dstBlkStride, strides.dstRepStride, \
                 kWrite);                                                                                         \
  }

/// The library's functions work in scratch space: the given buffer, or else what is left of the UB. It is not checked.
#define TILECHECK_LIBRARY_FUNCTION(Name)                                                                      \
  template <class T, bool kReuseSource = false>                                                               \
  inline void Name(const LocalTensor<T>& to, const LocalTensor<T>& from, uint32_t count) {                    \
    tilecheck::device::MapElements(count, to, from);                                                          \
  }                                                                                                           \
  template <class T, bool kReuseSource = false>                                                               \
  inline void Name(const LocalTensor<T>& to, const LocalTensor<T>& from) {                                    \
    Name(to, from, from.GetSize());                                                                           \
  }                                                                                                           \
  template <class T, bool kReuseSource = false>                                                               \
  inline void Name(const LocalTensor<T>& to, const LocalTensor<T>& from, const LocalTensor<uint8_t>& scratch, \
                   uint32_t count) {                                                                          \
    tilecheck_scatter(scratch.GetPhyAddr());                                                                  \
    Name(to, from, count);                                                                                    \
  }

TILECHECK_EACH(TILECHECK_UNARY_CALL, Abs, Exp, Ln, Not, Reciprocal, Relu, Rsqrt, Sqrt)
TILECHECK_EACH(TILECHECK_SCALAR_CALL, Adds, Axpy, LeakyRelu, Maxs, Mins, Muls, ShiftLeft, ShiftRight)
TILECHECK_EACH(TILECHECK_BINARY_CALL, Add, AddRelu, And, Div, FusedMulAdd, FusedMulAddRelu, Max, Min)
TILECHECK_EACH(TILECHECK_BINARY_CALL, Mul, MulAddDst, Or, Sub, SubRelu)
TILECHECK_EACH(TILECHECK_LIBRARY_FUNCTION, Acos, Asin, Atan, Cos, Cosh, Erf, Floor, Gelu)
TILECHECK_EACH(TILECHECK_LIBRARY_FUNCTION, Log, Round, Sigmoid, Sign, Silu, Sin, Sinh, Tan)
TILECHECK_EACH(TILECHECK_LIBRARY_FUNCTION, Tanh)

template <class To, class From>
inline void Cast(const LocalTensor<To>& to, const LocalTensor<From>& from, RoundMode, uint32_t count) {
  tilecheck::device::MapElements(count, to, from);
}
template <class To, class From, bool kSetMask = true>
inline void Cast(const LocalTensor<To>& to, const LocalTensor<From>& from, RoundMode,
                 tilecheck::device::MaskArgument mask, uint8_t repeats, const UnaryRepeatParams& strides) {
  tilecheck::device::MapOne<kSetMask>(to, from, mask, repeats, strides);
}
inline void SetDeqScale(half) {}

struct CopyRepeatParams {
  uint16_t dstStride = DEFAULT_BLK_STRIDE;
  uint16_t srcStride = DEFAULT_BLK_STRIDE;
  uint16_t dstRepeatSize = DEFAULT_REPEAT_STRIDE;
  uint16_t srcRepeatSize = DEFAULT_REPEAT_STRIDE;
};

template <class T, bool kSetMask = true>
inline void Copy(const LocalTensor<T>& to, const LocalTensor<T>& from, tilecheck::device::MaskArgument mask,
                 uint8_t count, const CopyRepeatParams& strides) {
  using namespace tilecheck::device;
  Repeats repeats = MaskedRepeats<kSetMask, T>(mask, count);
  // In counter mode a copy, unlike the rest, still repeats.
  if (mask_register.counts) repeats = Repeats::OfRows(count, mask_register.low);
  TouchStrided(from, repeats, strides.srcStride, strides.srcRepeatSize, kRead);
  TouchStrided(to, repeats, strides.dstStride, strides.dstRepeatSize, kWrite);
}

template <class T>
inline void Duplicate(const LocalTensor<T>& to, tilecheck::device::ScalarOf<T>, int32_t count) {
  tilecheck::device::MapElements(count, to);
}
template <class T, bool kSetMask = true>
inline void Duplicate(const LocalTensor<T>& to, tilecheck::device::ScalarOf<T>, tilecheck::device::MaskArgument mask,
                      uint8_t repeats, uint16_t block_stride, uint8_t repeat_stride) {
  using namespace tilecheck::device;
  TouchStrided(to, MaskedRepeats<kSetMask, T>(mask, repeats), block_stride, repeat_stride, kWrite);
}

template <class T>
inline void CreateVecIndex(const LocalTensor<T>& to, tilecheck::device::ScalarOf<T>, uint32_t count) {
  tilecheck::device::MapElements(count, to);
}

struct BrcbRepeatParams {
  uint16_t dstBlkStride = DEFAULT_BLK_STRIDE;
  uint16_t dstRepStride = DEFAULT_REPEAT_STRIDE;
};

/// Each repeat spreads eight elements over a block each.
template <class T>
inline void Brcb(const LocalTensor<T>& to, const LocalTensor<T>& from, uint8_t repeats,
                 const BrcbRepeatParams& strides) {
  using namespace tilecheck::device;
  constexpr uint64_t kLanes = ONE_REPEAT_BYTE_SIZE / sizeof(T);
  TouchElements(from, repeats * DEFAULT_BLK_NUM, kRead);
  TouchStrided(to, Repeats{repeats, kLanes, kLanes}, strides.dstBlkStride, strides.dstRepStride, kWrite);
}

/// What it reads of `from` depends on the offsets, and is not checked.
template <class T>
inline void Gather(const LocalTensor<T>& to, const LocalTensor<T>&, const LocalTensor<uint32_t>& offsets, uint32_t,
                   uint32_t count) {
  tilecheck::device::MapElements(count, to, offsets);
}

template <class T, class Bits>
inline void CompareScalar(const LocalTensor<Bits>& to, const LocalTensor<T>& from, tilecheck::device::ScalarOf<T>,
                          CMPMODE, uint32_t count) {
  using namespace tilecheck::device;
  TouchElements(from, count, kRead);
  TouchBits(to, count, kWrite);
}
template <class T, class Bits, bool kSetMask = true>
inline void CompareScalar(const LocalTensor<Bits>& to, const LocalTensor<T>& from, tilecheck::device::ScalarOf<T>,
                          CMPMODE, tilecheck::device::MaskArgument mask, uint8_t count,
                          const UnaryRepeatParams& strides) {
  using namespace tilecheck::device;
  const Repeats repeats = MaskedRepeats<kSetMask, T>(mask, count);
  TouchStrided(from, repeats, strides.srcBlkStride, strides.srcRepStride, kRead);
  TouchBits(to, repeats.count * ONE_REPEAT_BYTE_SIZE / sizeof(T), kWrite);
}
template <class T, class Bits>
inline void Compares(const LocalTensor<Bits>& to, const LocalTensor<T>& from, tilecheck::device::ScalarOf<T> scalar,
                     CMPMODE mode, uint32_t count) {
  CompareScalar(to, from, scalar, mode, count);
}

template <class T, class Bits>
inline void Compare(const LocalTensor<Bits>& to, const LocalTensor<T>& a, const LocalTensor<T>& b, CMPMODE mode,
                    uint32_t count) {
  tilecheck::device::TouchElements(b, count, tilecheck::device::kRead);
  CompareScalar(to, a, T(), mode, count);
}
template <class T, class Bits, bool kSetMask = true>
inline void Compare(const LocalTensor<Bits>& to, const LocalTensor<T>& a, const LocalTensor<T>& b, CMPMODE,
                    tilecheck::device::MaskArgument mask, uint8_t count, const BinaryRepeatParams& strides) {
  using namespace tilecheck::device;
  TouchBits(to, ReadTwo<kSetMask>(a, b, mask, count, strides).count * ONE_REPEAT_BYTE_SIZE / sizeof(T), kWrite);
}

template <class T, class Bits>
inline void Select(const LocalTensor<T>& to, const LocalTensor<Bits>& choices, const LocalTensor<T>& a,
                   const LocalTensor<T>& b, SELMODE mode, uint32_t count) {
  using namespace tilecheck::device;
  // In this mode every repeat uses the same choices.
  TouchBits(choices, mode == SELMODE::VSEL_CMPMASK_SPR ? 1 : count, kRead);
  MapElements(count, to, a, b);
}
template <class T, class Bits>
inline void Select(const LocalTensor<T>& to, const LocalTensor<Bits>& choices, const LocalTensor<T>& a,
                   tilecheck::device::ScalarOf<T>, SELMODE mode, uint32_t count) {
  Select(to, choices, a, a, mode, count);
}
template <class T, class Bits, bool kSetMask = true>
inline void Select(const LocalTensor<T>& to, const LocalTensor<Bits>& choices, const LocalTensor<T>& a,
                   const LocalTensor<T>& b, SELMODE, tilecheck::device::MaskArgument mask, uint8_t repeats,
                   const BinaryRepeatParams& strides) {
  tilecheck::device::TouchBits(choices, 1, tilecheck::device::kRead);
  Add<T, kSetMask>(to, a, b, mask, repeats, strides);
}
template <class T, class Bits, bool kSetMask = true>
inline void Select(const LocalTensor<T>& to, const LocalTensor<Bits>& choices, const LocalTensor<T>& a,
                   tilecheck::device::ScalarOf<T>, SELMODE, tilecheck::device::MaskArgument mask, uint8_t repeats,
                   const BinaryRepeatParams& strides) {
  using namespace tilecheck::device;
  TouchBits(choices, 1, kRead);
  MapOne<kSetMask>(to, a, mask, repeats,
                   {strides.dstBlkStride, strides.src0BlkStride, strides.dstRepStride, strides.src0RepStride});
}

}  // namespace AscendC
