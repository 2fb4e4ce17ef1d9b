// The vector calls that move elements to other lanes: spreading, gathering and transposing.
#pragma once

#include "fakers/device/core/vector_calls.h"

namespace AscendC {

struct BrcbRepeatParams {
  uint16_t dstBlkStride = DEFAULT_BLK_STRIDE;
  uint16_t dstRepStride = DEFAULT_REPEAT_STRIDE;
};

template <class T>
inline void Brcb(const LocalTensor<T>& to, const LocalTensor<T>& from, uint8_t repeats,
                 const BrcbRepeatParams& strides) {
  using namespace tilecheck::device;
  Execute(CallOfRepeats<false>(VectorOperation::kSpread, MASK_PLACEHOLDER, repeats,
                               OperandOf(to, strides.dstBlkStride, strides.dstRepStride), OperandOf(from)));
}

/// Which of `from` it reads depends on the offsets, so only its first element is checked.
template <class T>
inline void Gather(const LocalTensor<T>& to, const LocalTensor<T>& from, const LocalTensor<uint32_t>& offsets, uint32_t,
                   uint32_t count) {
  using namespace tilecheck::device;
  Rearrange({}, ElementsOf(offsets, count));
  Rearrange(ElementsOf(to, count), ElementsOf(from, 1));
}

struct GatherMaskParams {
  uint8_t src0BlockStride = DEFAULT_BLK_STRIDE;
  uint16_t repeatTimes = 0;
  uint16_t src0RepeatStride = DEFAULT_REPEAT_STRIDE;
  uint8_t src1RepeatStride = DEFAULT_REPEAT_STRIDE;
};

/// `pattern` is a tensor of bits, or the number of a fixed pattern. How many elements it keeps is not worked out.
template <class T, class Pattern>
inline void GatherMask(const LocalTensor<T>& to, const LocalTensor<T>& from, const Pattern&, bool, uint32_t,
                       const GatherMaskParams&, uint64_t& kept) {
  using namespace tilecheck::device;
  Rearrange({}, ElementsOf(from, 1));
  tilecheck_scatter(to.GetPhyAddr());
  set_mask_norm();
  kept = UnknownValue<uint64_t>("GatherMask");
}

/// A matrix of 16 by 16 elements.
template <class T>
inline void Transpose(const LocalTensor<T>& to, const LocalTensor<T>& from) {
  using namespace tilecheck::device;
  Rearrange(ElementsOf(to, BLOCK_CUBE * BLOCK_CUBE), ElementsOf(from, BLOCK_CUBE * BLOCK_CUBE));
}

struct TransDataTo5HDParams {
  bool dstHighHalf = false;
  bool srcHighHalf = false;
  uint8_t repeatTimes = 1;
  uint16_t dstRepStride = 0;
  uint16_t srcRepStride = 0;
};

template <class T>
inline void TransDataTo5HD(const uint64_t* to, const uint64_t* from, const TransDataTo5HDParams& repeats) {
  tilecheck_transpose(to, from, repeats.repeatTimes, repeats.dstRepStride, repeats.srcRepStride);
}
template <class T>
inline void TransDataTo5HD(const LocalTensor<T> (&to)[NCHW_CONV_ADDR_LIST_SIZE],
                           const LocalTensor<T> (&from)[NCHW_CONV_ADDR_LIST_SIZE],
                           const TransDataTo5HDParams& repeats) {
  uint64_t targets[NCHW_CONV_ADDR_LIST_SIZE];
  uint64_t sources[NCHW_CONV_ADDR_LIST_SIZE];
  for (int i = 0; i < NCHW_CONV_ADDR_LIST_SIZE; ++i) {
    targets[i] = to[i].GetPhyAddr();
    sources[i] = from[i].GetPhyAddr();
  }
  TransDataTo5HD<T>(targets, sources, repeats);
}

}  // namespace AscendC
