// What the vector calls share. Each has a form that takes a count of elements, and one that takes a mask, a number of
// repeats and strides. fakers/device/machine/vector_unit.h explains the second.
#pragma once

#include <algorithm>

#include "fakers/device/common/copies.h"
#include "fakers/device/core/tensors.h"

namespace tilecheck::device {

using AscendC::LocalTensor;

/// A mask as a call takes it: a number of leading lanes, or two words with a bit for each lane.
struct MaskArgument {
  MaskArgument(uint64_t lanes) : low(lanes), is_number(true) {}
  template <class Word, class = std::enable_if_t<sizeof(Word) == sizeof(uint64_t)>>
  MaskArgument(const Word* bits) : high(bits[1]), low(bits[0]) {}

  void Set(uint64_t widest_bytes) const {
    if (!is_number || (tilecheck_control() & kCounterMode) != 0) return set_vector_mask(high, low);
    CheckLimit("mask of a vector call", low, kRegisterBytes / widest_bytes);
    const auto ones = [](uint64_t count) { return count >= 64 ? AscendC::FULL_MASK : (uint64_t{1} << count) - 1; };
    set_vector_mask(low > 64 ? ones(low - 64) : 0, ones(low));
  }

  uint64_t high = 0;
  uint64_t low = 0;
  bool is_number = false;
};

/// A scalar operand takes its type from the tensors.
template <class T>
using ScalarOf = typename std::remove_cv<T>::type;

template <class T>
inline VectorOperand OperandOf(const LocalTensor<T>& tensor, uint16_t block_stride = 1, uint16_t repeat_stride = 8) {
  return {tensor.GetPhyAddr(), tensor.Buffer(), 8 * sizeof(T), block_stride, repeat_stride};
}

/// The result of a comparison, and the choices of a selection, are a bit for each element.
template <class T>
inline VectorOperand BitsOf(const LocalTensor<T>& tensor) {
  return {tensor.GetPhyAddr(), tensor.Buffer(), 1};
}

template <class T>
inline LocalRows ElementsOf(const LocalTensor<T>& tensor, uint64_t count) {
  return {tensor.GetPhyAddr(), count * sizeof(T), tensor.Buffer()};
}

/// The count has 32 bits and no sign, so a negative one is huge.
inline VectorCall CallOfElements(VectorOperation operation, uint32_t count, VectorOperand to, VectorOperand a = {},
                                 VectorOperand b = {}) {
  return {operation, true, 1, count, 0, to, {a, b}};
}

/// It sets the mask if the kernel asks for that. The number of repeats has 8 bits.
template <bool kSetMask>
inline VectorCall CallOfRepeats(VectorOperation operation, const MaskArgument& mask, uint8_t repeats, VectorOperand to,
                                VectorOperand a = {}, VectorOperand b = {}) {
  if (kSetMask) mask.Set(std::max(to.element_bits, a.element_bits) / 8);
  return {operation, false, 1, repeats, 0, to, {a, b}};
}

inline void Execute(const VectorCall& call) { tilecheck_vector(&call); }

}  // namespace tilecheck::device

namespace AscendC {

struct UnaryRepeatParams {
  UnaryRepeatParams() = default;
  UnaryRepeatParams(uint16_t to_block, uint16_t from_block, uint8_t to_repeat, uint8_t from_repeat)
      : dstBlkStride(to_block), srcBlkStride(from_block), dstRepStride(to_repeat), srcRepStride(from_repeat) {}

  uint16_t dstBlkStride = DEFAULT_BLK_STRIDE;
  uint16_t srcBlkStride = DEFAULT_BLK_STRIDE;
  uint8_t dstRepStride = DEFAULT_REPEAT_STRIDE;
  uint8_t srcRepStride = DEFAULT_REPEAT_STRIDE;
};

struct BinaryRepeatParams {
  BinaryRepeatParams() = default;
  BinaryRepeatParams(uint8_t to_block, uint8_t a_block, uint8_t b_block, uint8_t to_repeat, uint8_t a_repeat,
                     uint8_t b_repeat)
      : dstBlkStride(to_block),
        src0BlkStride(a_block),
        src1BlkStride(b_block),
        dstRepStride(to_repeat),
        src0RepStride(a_repeat),
        src1RepStride(b_repeat) {}

  uint8_t dstBlkStride = DEFAULT_BLK_STRIDE;
  uint8_t src0BlkStride = DEFAULT_BLK_STRIDE;
  uint8_t src1BlkStride = DEFAULT_BLK_STRIDE;
  uint8_t dstRepStride = DEFAULT_REPEAT_STRIDE;
  uint8_t src0RepStride = DEFAULT_REPEAT_STRIDE;
  uint8_t src1RepStride = DEFAULT_REPEAT_STRIDE;
};

inline void SetMaskCount() { set_mask_count(); }
inline void SetMaskNorm() { set_mask_norm(); }

template <class T, MaskMode kMode = MaskMode::NORMAL>
inline void SetVectorMask(uint64_t high, uint64_t low) {
  set_vector_mask(high, low);
}

template <class T, MaskMode kMode = MaskMode::NORMAL>
inline void SetVectorMask(int32_t lanes) {
  if (kMode == MaskMode::COUNTER) return set_vector_mask(0, static_cast<uint32_t>(lanes));
  tilecheck::device::MaskArgument(lanes).Set(sizeof(T));
}

inline void ResetMask() { SetVectorMask<uint8_t>(FULL_MASK, FULL_MASK); }

}  // namespace AscendC
