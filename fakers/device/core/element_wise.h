// The vector calls that make each element of their result from the same element of their sources: arithmetic, casts
// and fills.
#pragma once

#include "fakers/device/common/each.h"
#include "fakers/device/core/vector_calls.h"

namespace tilecheck::device {

template <class To, class... From>
inline void MapElements(VectorOperation operation, uint32_t count, const LocalTensor<To>& to,
                        const LocalTensor<From>&... from) {
  Execute(CallOfElements(operation, count, OperandOf(to), OperandOf(from)...));
}

template <bool kSetMask, class To, class From>
inline void MapOne(VectorOperation operation, const LocalTensor<To>& to, const LocalTensor<From>& from,
                   const MaskArgument& mask, uint8_t repeats, const AscendC::UnaryRepeatParams& strides) {
  Execute(CallOfRepeats<kSetMask>(operation, mask, repeats, OperandOf(to, strides.dstBlkStride, strides.dstRepStride),
                                  OperandOf(from, strides.srcBlkStride, strides.srcRepStride)));
}

template <bool kSetMask, class To, class From>
inline VectorCall CallOfTwo(VectorOperation operation, const LocalTensor<To>& to, const LocalTensor<From>& a,
                            const LocalTensor<From>& b, const MaskArgument& mask, uint8_t repeats,
                            const AscendC::BinaryRepeatParams& strides) {
  return CallOfRepeats<kSetMask>(operation, mask, repeats, OperandOf(to, strides.dstBlkStride, strides.dstRepStride),
                                 OperandOf(a, strides.src0BlkStride, strides.src0RepStride),
                                 OperandOf(b, strides.src1BlkStride, strides.src1RepStride));
}

}  // namespace tilecheck::device

namespace AscendC {

#define TILECHECK_UNARY_CALL(Name)                                                                                   \
  template <class T, bool kSetMask = true>                                                                           \
  inline void Name(const LocalTensor<T>& to, const LocalTensor<T>& from, int32_t count) {                            \
    tilecheck::device::MapElements(tilecheck::device::VectorOperation::kMap, count, to, from);                       \
  }                                                                                                                  \
  template <class T, bool kSetMask = true>                                                                           \
  inline void Name(const LocalTensor<T>& to, const LocalTensor<T>& from, tilecheck::device::MaskArgument mask,       \
                   uint8_t repeats, const UnaryRepeatParams& strides) {                                              \
    tilecheck::device::MapOne<kSetMask>(tilecheck::device::VectorOperation::kMap, to, from, mask, repeats, strides); \
  }

#define TILECHECK_CALL_WITH_SCALAR(Name, operation)                                                             \
  template <class T, bool kSetMask = true>                                                                      \
  inline void Name(const LocalTensor<T>& to, const LocalTensor<T>& from, tilecheck::device::ScalarOf<T>,        \
                   int32_t count) {                                                                             \
    tilecheck::device::MapElements(tilecheck::device::VectorOperation::operation, count, to, from);             \
  }                                                                                                             \
  template <class T, bool kSetMask = true>                                                                      \
  inline void Name(const LocalTensor<T>& to, const LocalTensor<T>& from, tilecheck::device::ScalarOf<T>,        \
                   tilecheck::device::MaskArgument mask, uint8_t repeats, const UnaryRepeatParams& strides) {   \
    tilecheck::device::MapOne<kSetMask>(tilecheck::device::VectorOperation::operation, to, from, mask, repeats, \
                                        strides);                                                               \
  }

#define TILECHECK_CALL_WITH_TWO(Name, operation)                                                                \
  template <class T, bool kSetMask = true>                                                                      \
  inline void Name(const LocalTensor<T>& to, const LocalTensor<T>& a, const LocalTensor<T>& b, int32_t count) { \
    tilecheck::device::MapElements(tilecheck::device::VectorOperation::operation, count, to, a, b);             \
  }                                                                                                             \
  template <class T, bool kSetMask = true>                                                                      \
  inline void Name(const LocalTensor<T>& to, const LocalTensor<T>& a, const LocalTensor<T>& b,                  \
                   tilecheck::device::MaskArgument mask, uint8_t repeats, const BinaryRepeatParams& strides) {  \
    using namespace tilecheck::device;                                                                          \
    Execute(CallOfTwo<kSetMask>(VectorOperation::operation, to, a, b, mask, repeats, strides));                 \
  }

#define TILECHECK_SCALAR_CALL(Name) TILECHECK_CALL_WITH_SCALAR(Name, kMap)
#define TILECHECK_BINARY_CALL(Name) TILECHECK_CALL_WITH_TWO(Name, kMap)
#define TILECHECK_ACCUMULATING_CALL(Name) TILECHECK_CALL_WITH_TWO(Name, kAccumulate)
#define TILECHECK_BITWISE_CALL(Name) TILECHECK_CALL_WITH_TWO(Name, kBlend)

TILECHECK_EACH(TILECHECK_UNARY_CALL, Abs, Exp, Ln, Not, Reciprocal, Relu, Rsqrt, Sqrt)
TILECHECK_EACH(TILECHECK_SCALAR_CALL, Adds, LeakyRelu, Maxs, Mins, Muls, ShiftLeft, ShiftRight)
TILECHECK_EACH(TILECHECK_BINARY_CALL, Add, AddRelu, Div, Max, Min, Mul, Sub, SubRelu)
TILECHECK_EACH(TILECHECK_ACCUMULATING_CALL, FusedMulAdd, FusedMulAddRelu, MulAddDst, MulAddRelu)
TILECHECK_EACH(TILECHECK_BITWISE_CALL, And, Or)
TILECHECK_CALL_WITH_SCALAR(Axpy, kAccumulate)
#if __NPU_ARCH__ == 3510
TILECHECK_UNARY_CALL(Neg)
TILECHECK_EACH(TILECHECK_SCALAR_CALL, Divs, Subs)
TILECHECK_CALL_WITH_SCALAR(Ands, kBlend)
TILECHECK_CALL_WITH_SCALAR(Ors, kBlend)
#endif

template <class To, class From>
inline void Cast(const LocalTensor<To>& to, const LocalTensor<From>& from, RoundMode, uint32_t count) {
  tilecheck::device::MapElements(tilecheck::device::VectorOperation::kMap, count, to, from);
}
template <class To, class From, bool kSetMask = true>
inline void Cast(const LocalTensor<To>& to, const LocalTensor<From>& from, RoundMode,
                 tilecheck::device::MaskArgument mask, uint8_t repeats, const UnaryRepeatParams& strides) {
  tilecheck::device::MapOne<kSetMask>(tilecheck::device::VectorOperation::kMap, to, from, mask, repeats, strides);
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
                 uint8_t repeats, const CopyRepeatParams& strides) {
  using namespace tilecheck::device;
  Execute(CallOfRepeats<kSetMask>(VectorOperation::kCopy, mask, repeats,
                                  OperandOf(to, strides.dstStride, strides.dstRepeatSize),
                                  OperandOf(from, strides.srcStride, strides.srcRepeatSize)));
}

template <class T>
inline void Duplicate(const LocalTensor<T>& to, tilecheck::device::ScalarOf<T> value, int32_t count) {
  using namespace tilecheck::device;
  VectorCall call = CallOfElements(VectorOperation::kFill, count, OperandOf(to));
  call.constant = ScalarBits(value);
  call.constant_is_real = RealBytesOf(value) != 0;
  Execute(call);
}
template <class T, bool kSetMask = true>
inline void Duplicate(const LocalTensor<T>& to, tilecheck::device::ScalarOf<T> value,
                      tilecheck::device::MaskArgument mask, uint8_t repeats, uint16_t block_stride,
                      uint8_t repeat_stride) {
  using namespace tilecheck::device;
  VectorCall call =
      CallOfRepeats<kSetMask>(VectorOperation::kFill, mask, repeats, OperandOf(to, block_stride, repeat_stride));
  call.constant = ScalarBits(value);
  call.constant_is_real = RealBytesOf(value) != 0;
  Execute(call);
}

template <class T>
inline void CreateVecIndex(const LocalTensor<T>& to, tilecheck::device::ScalarOf<T>, uint32_t count) {
  tilecheck::device::MapElements(tilecheck::device::VectorOperation::kMap, count, to);
}
template <class T>
inline void ArithProgression(const LocalTensor<T>& to, tilecheck::device::ScalarOf<T> first,
                             tilecheck::device::ScalarOf<T>, int32_t count) {
  CreateVecIndex(to, first, count);
}

}  // namespace AscendC
