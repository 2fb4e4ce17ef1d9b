// The vector calls that compare, and that select by the result.
#pragma once

#include "fakers/device/core/element_wise.h"

namespace tilecheck::device {

/// Before the 950, a comparison takes only whole repeats, and leaves out the elements that remain.
template <class T>
constexpr uint32_t ComparedOf(uint32_t count) {
  return __NPU_ARCH__ == 3510 ? count : count - count % (kRegisterBytes / sizeof(T));
}

template <class Bits>
inline void ExecuteSelection(VectorCall call, const LocalTensor<Bits>& choices, AscendC::SELMODE mode) {
  if (mode == AscendC::SELMODE::VSEL_CMPMASK_SPR) {
    // Every repeat uses the same choices, which go to a register first.
    Rearrange({}, ElementsOf(choices, 1));
  } else {
    tilecheck_select_scratch();
    call.choices = BitsOf(choices);
  }
  Execute(call);
}

}  // namespace tilecheck::device

namespace AscendC {

#define TILECHECK_COMPARISON_WITH_SCALAR(Name)                                                                       \
  template <class T, class Bits>                                                                                     \
  inline void Name(const LocalTensor<Bits>& to, const LocalTensor<T>& from, tilecheck::device::ScalarOf<T>, CMPMODE, \
                   uint32_t count) {                                                                                 \
    using namespace tilecheck::device;                                                                               \
    Execute(CallOfElements(VectorOperation::kCompare, ComparedOf<T>(count), BitsOf(to), OperandOf(from)));           \
  }                                                                                                                  \
  template <class T, class Bits, bool kSetMask = true>                                                               \
  inline void Name(const LocalTensor<Bits>& to, const LocalTensor<T>& from, tilecheck::device::ScalarOf<T>, CMPMODE, \
                   tilecheck::device::MaskArgument mask, uint8_t repeats, const UnaryRepeatParams& strides) {        \
    using namespace tilecheck::device;                                                                               \
    Execute(CallOfRepeats<false>(VectorOperation::kCompare, mask, repeats, BitsOf(to),                               \
                                 OperandOf(from, strides.srcBlkStride, strides.srcRepStride)));                      \
  }
TILECHECK_EACH(TILECHECK_COMPARISON_WITH_SCALAR, CompareScalar, Compares)

template <class T, class Bits>
inline void Compare(const LocalTensor<Bits>& to, const LocalTensor<T>& a, const LocalTensor<T>& b, CMPMODE,
                    uint32_t count) {
  using namespace tilecheck::device;
  Execute(CallOfElements(VectorOperation::kCompare, ComparedOf<T>(count), BitsOf(to), OperandOf(a), OperandOf(b)));
}
template <class T, class Bits, bool kSetMask = true>
inline void Compare(const LocalTensor<Bits>& to, const LocalTensor<T>& a, const LocalTensor<T>& b, CMPMODE,
                    tilecheck::device::MaskArgument mask, uint8_t repeats, const BinaryRepeatParams& strides) {
  using namespace tilecheck::device;
  VectorCall call = CallOfTwo<false>(VectorOperation::kCompare, to, a, b, mask, repeats, strides);
  call.to = BitsOf(to);
  Execute(call);
}

template <class T, class Bits>
inline void Select(const LocalTensor<T>& to, const LocalTensor<Bits>& choices, const LocalTensor<T>& a,
                   const LocalTensor<T>& b, SELMODE mode, uint32_t count) {
  using namespace tilecheck::device;
  ExecuteSelection(CallOfElements(VectorOperation::kBlend, count, OperandOf(to), OperandOf(a), OperandOf(b)), choices,
                   mode);
}
template <class T, class Bits>
inline void Select(const LocalTensor<T>& to, const LocalTensor<Bits>& choices, const LocalTensor<T>& a,
                   tilecheck::device::ScalarOf<T>, SELMODE mode, uint32_t count) {
  using namespace tilecheck::device;
  ExecuteSelection(CallOfElements(VectorOperation::kBlend, count, OperandOf(to), OperandOf(a)), choices, mode);
}
template <class T, class Bits, bool kSetMask = true>
inline void Select(const LocalTensor<T>& to, const LocalTensor<Bits>& choices, const LocalTensor<T>& a,
                   const LocalTensor<T>& b, SELMODE mode, tilecheck::device::MaskArgument mask, uint8_t repeats,
                   const BinaryRepeatParams& strides) {
  using namespace tilecheck::device;
  ExecuteSelection(CallOfTwo<kSetMask>(VectorOperation::kBlend, to, a, b, mask, repeats, strides), choices, mode);
}
template <class T, class Bits, bool kSetMask = true>
inline void Select(const LocalTensor<T>& to, const LocalTensor<Bits>& choices, const LocalTensor<T>& a,
                   tilecheck::device::ScalarOf<T>, SELMODE mode, tilecheck::device::MaskArgument mask, uint8_t repeats,
                   const BinaryRepeatParams& strides) {
  using namespace tilecheck::device;
  VectorCall call = CallOfTwo<kSetMask>(VectorOperation::kBlend, to, a, a, mask, repeats, strides);
  call.from[1] = {};
  ExecuteSelection(call, choices, mode);
}

}  // namespace AscendC
