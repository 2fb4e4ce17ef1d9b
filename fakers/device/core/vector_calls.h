// What the vector calls share. Each has a form that takes a count of elements, and one that takes a mask, a number of
// repeats and strides. vector_reach.h explains the second.
#pragma once

#include <algorithm>

#include "fakers/device/common/copies.h"
#include "fakers/device/common/vector_reach.h"
#include "fakers/device/core/tensors.h"

namespace tilecheck::device {

/// The core's mask register. In counter mode its low word is a number of elements.
struct MaskRegister {
  uint64_t high = AscendC::FULL_MASK;
  uint64_t low = AscendC::FULL_MASK;
  bool counts = false;
};

inline MaskRegister mask_register;

/// A mask as a call takes it: a number of leading lanes, or two words with a bit for each lane.
struct MaskArgument {
  MaskArgument(uint64_t lanes) : low(lanes), is_number(true) {}
  template <class Word, class = std::enable_if_t<sizeof(Word) == sizeof(uint64_t)>>
  MaskArgument(const Word* bits) : high(bits[1]), low(bits[0]) {}

  void Set(uint64_t widest_bits) const {
    mask_register.high = high;
    mask_register.low = low;
    if (!is_number || mask_register.counts) return;
    CheckLimit("mask of a vector call", low, kRepeatBits / widest_bits);
    const auto ones = [](uint64_t count) { return count >= 64 ? AscendC::FULL_MASK : (uint64_t{1} << count) - 1; };
    mask_register.high = low > 64 ? ones(low - 64) : 0;
    mask_register.low = ones(low);
  }

  uint64_t high = 0;
  uint64_t low = 0;
  bool is_number = false;
};

template <class... Elements>
constexpr uint64_t kWidestBits = 8 * std::max({sizeof(Elements)...});

/// The repeat count has 8 bits.
template <bool kSetMask, class... Elements>
inline Repeats MaskedRepeats(const MaskArgument& mask, uint8_t count) {
  if (kSetMask) mask.Set(kWidestBits<Elements...>);
  if (mask_register.counts) return Repeats::OfElements(mask_register.low, kWidestBits<Elements...>);
  return Repeats::OfMask(count, mask_register.high, mask_register.low, kWidestBits<Elements...>);
}

template <class T>
inline void TouchStrided(const AscendC::LocalTensor<T>& tensor, const Repeats& repeats, uint64_t block_stride,
                         uint64_t repeat_stride, uint32_t flags) {
  TouchOperand({tensor.GetPhyAddr(), 8 * sizeof(T), block_stride, repeat_stride, tensor.Buffer()}, repeats, flags);
}

/// The count has 32 bits and no sign, so a negative one is huge.
template <class T>
inline void TouchElements(const AscendC::LocalTensor<T>& tensor, uint32_t count, uint32_t flags) {
  tilecheck_touch(tensor.GetPhyAddr(), uint64_t{count} * sizeof(T), flags | kBlockAligned, tensor.Buffer());
}

/// An element-wise call in the form that takes a count.
template <class To, class... From>
inline void MapElements(uint32_t count, const AscendC::LocalTensor<To>& to, const AscendC::LocalTensor<From>&... from) {
  (TouchElements(from, count, kRead), ...);
  TouchElements(to, count, kWrite);
}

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

inline void SetMaskCount() { tilecheck::device::mask_register.counts = true; }
inline void SetMaskNorm() { tilecheck::device::mask_register.counts = false; }

template <class T, MaskMode kMode = MaskMode::NORMAL>
inline void SetVectorMask(uint64_t high, uint64_t low) {
  tilecheck::device::mask_register.high = high;
  tilecheck::device::mask_register.low = low;
}

template <class T, MaskMode kMode = MaskMode::NORMAL>
inline void SetVectorMask(int32_t lanes) {
  if (kMode == MaskMode::COUNTER) return SetVectorMask<T>(0, static_cast<uint32_t>(lanes));
  tilecheck::device::MaskArgument(lanes).Set(8 * sizeof(T));
}

inline void ResetMask() { SetVectorMask<uint8_t>(FULL_MASK, FULL_MASK); }

}  // namespace AscendC
