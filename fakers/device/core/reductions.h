// The vector calls that reduce: a whole tensor, each repeat, each block, or each pair.
#pragma once

#include "fakers/device/common/each.h"
#include "fakers/device/core/vector_calls.h"

namespace tilecheck::device {

/// The hardware reduces each repeat into `work`, and then reduces that.
template <class T>
inline void ReduceAll(const AscendC::LocalTensor<T>& to, const AscendC::LocalTensor<T>& work, const Repeats& repeats,
                      uint64_t results_of_a_repeat, uint64_t results) {
  if (repeats.count > 1) TouchElements(work, repeats.count * results_of_a_repeat, kWrite);
  tilecheck_touch(to.GetPhyAddr(), results * sizeof(T), kWrite, to.Buffer());
}

/// Each repeat gives up to `results` elements, and the stride of the destination counts in that many.
template <class T>
inline void ReduceRepeats(const AscendC::LocalTensor<T>& to, const AscendC::LocalTensor<T>& from,
                          const Repeats& repeats, uint16_t to_repeat, uint16_t from_block, uint16_t from_repeat,
                          uint64_t results, uint64_t lanes_per_result = 0) {
  TouchStrided(from, repeats, from_block, from_repeat, kRead);
  const uint64_t written = lanes_per_result == 0 ? results : (repeats.last_lanes - 1) / lanes_per_result + 1;
  TouchResults(to.GetPhyAddr(), repeats, written * sizeof(T), to_repeat * results * sizeof(T), to.Buffer());
}

}  // namespace tilecheck::device

namespace AscendC {

// A maximum or a minimum comes with its index, so it takes two elements where a sum takes one.
#define TILECHECK_REDUCE_ALL(Name, width)                                                                             \
  template <class T, bool kSetMask = true>                                                                            \
  inline void Name(const LocalTensor<T>& to, const LocalTensor<T>& from, const LocalTensor<T>& work, int32_t count,   \
                   bool with_index = false) {                                                                         \
    using namespace tilecheck::device;                                                                                \
    TouchElements(from, count, kRead);                                                                                \
    ReduceAll(to, work, Repeats::OfElements(static_cast<uint32_t>(count), 8 * sizeof(T)), width, with_index ? 2 : 1); \
  }                                                                                                                   \
  template <class T>                                                                                                  \
  inline void Name(const LocalTensor<T>& to, const LocalTensor<T>& from, const LocalTensor<T>& work,                  \
                   tilecheck::device::MaskArgument mask, int32_t count, int32_t from_repeat,                          \
                   bool with_index = false) {                                                                         \
    using namespace tilecheck::device;                                                                                \
    Repeats repeats = MaskedRepeats<true, T>(mask, 1);                                                                \
    repeats.count *= static_cast<uint32_t>(count);                                                                    \
    TouchStrided(from, repeats, 1, from_repeat, kRead);                                                               \
    ReduceAll(to, work, repeats, width, with_index ? 2 : 1);                                                          \
  }
TILECHECK_REDUCE_ALL(ReduceSum, 1)
TILECHECK_REDUCE_ALL(ReduceMax, 2)
TILECHECK_REDUCE_ALL(ReduceMin, 2)

template <class T, bool kSetMask = true>
inline void WholeReduceSum(const LocalTensor<T>& to, const LocalTensor<T>& from, tilecheck::device::MaskArgument mask,
                           int32_t repeats, int32_t to_repeat, int32_t from_block, int32_t from_repeat) {
  using namespace tilecheck::device;
  CheckLimit("number of repeats of a vector call", static_cast<uint32_t>(repeats), MAX_REPEAT_TIMES);
  ReduceRepeats(to, from, MaskedRepeats<kSetMask, T>(mask, repeats), to_repeat, from_block, from_repeat, 1);
}

#define TILECHECK_REDUCE_TO_EXTREME(Name)                                                                            \
  template <class T, bool kSetMask = true>                                                                           \
  inline void Name(const LocalTensor<T>& to, const LocalTensor<T>& from, tilecheck::device::MaskArgument mask,       \
                   int32_t repeats, int32_t to_repeat, int32_t from_block, int32_t from_repeat,                      \
                   ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX) {                                             \
    using namespace tilecheck::device;                                                                               \
    CheckLimit("number of repeats of a vector call", static_cast<uint32_t>(repeats), MAX_REPEAT_TIMES);              \
    const uint64_t results = order == ReduceOrder::ORDER_ONLY_VALUE   ? 1                                            \
                             : order == ReduceOrder::ORDER_ONLY_INDEX ? sizeof(uint32_t) / sizeof(T)                 \
                                                                      : 2;                                           \
    ReduceRepeats(to, from, MaskedRepeats<kSetMask, T>(mask, repeats), to_repeat, from_block, from_repeat, results); \
  }
TILECHECK_EACH(TILECHECK_REDUCE_TO_EXTREME, WholeReduceMax, WholeReduceMin)

// These take the repeats before the mask.
#define TILECHECK_REDUCE_GROUPS(Name, lanes_per_result)                                                                \
  template <class T, bool kSetMask = true>                                                                             \
  inline void Name(const LocalTensor<T>& to, const LocalTensor<T>& from, int32_t repeats,                              \
                   tilecheck::device::MaskArgument mask, int32_t to_repeat, int32_t from_block, int32_t from_repeat) { \
    using namespace tilecheck::device;                                                                                 \
    CheckLimit("number of repeats of a vector call", static_cast<uint32_t>(repeats), MAX_REPEAT_TIMES);                \
    ReduceRepeats(to, from, MaskedRepeats<kSetMask, T>(mask, repeats), to_repeat, from_block, from_repeat,             \
                  ONE_REPEAT_BYTE_SIZE / sizeof(T) / (lanes_per_result), lanes_per_result);                            \
  }
TILECHECK_REDUCE_GROUPS(BlockReduceSum, ONE_BLK_SIZE / sizeof(T))
TILECHECK_REDUCE_GROUPS(BlockReduceMax, ONE_BLK_SIZE / sizeof(T))
TILECHECK_REDUCE_GROUPS(BlockReduceMin, ONE_BLK_SIZE / sizeof(T))
TILECHECK_REDUCE_GROUPS(PairReduceSum, 2)

}  // namespace AscendC
