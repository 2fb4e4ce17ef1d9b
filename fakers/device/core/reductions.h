// The vector calls that reduce: a whole tensor, each repeat, each block, or each pair.
#pragma once

#include "fakers/device/common/each.h"
#include "fakers/device/core/vector_calls.h"

namespace tilecheck::device {

/// The library reduces each repeat into `work_elements` of `work`, and then reduces those. `work` may be the source,
/// so here it is written after the source is read.
template <class T>
inline void ReduceAll(VectorCall call, const LocalTensor<T>& work, uint64_t work_elements, bool with_index) {
  call.group = with_index ? 2 : 1;
  Execute(call);
  // The result is the last thing to be written, so it keeps what it has where the two meet.
  const uint64_t start = work.GetPhyAddr() == call.to.address ? kBlockBytes / sizeof(T) : 0;
  if (work_elements > start) Rearrange(ElementsOf(work[start], work_elements - start), {});
}

template <bool kSetMask, class T>
inline void ReduceRepeats(VectorOperation operation, uint32_t group, const LocalTensor<T>& to,
                          const LocalTensor<T>& from, const MaskArgument& mask, uint32_t repeats, uint16_t to_repeat,
                          uint16_t from_block, uint16_t from_repeat) {
  CheckLimit("number of repeats of a vector call", repeats, AscendC::MAX_REPEAT_TIMES);
  VectorCall call = CallOfRepeats<kSetMask>(operation, mask, repeats, OperandOf(to, 1, to_repeat),
                                            OperandOf(from, from_block, from_repeat));
  call.group = group;
  Execute(call);
}

}  // namespace tilecheck::device

namespace AscendC {

// A maximum or a minimum comes with its index, so it takes two elements of `work` where a sum takes one. With a count,
// the 910B sums in a register instead.
#define TILECHECK_REDUCE_ALL(Name, width, counts_in_register)                                                       \
  template <class T, bool kSetMask = true>                                                                          \
  inline void Name(const LocalTensor<T>& to, const LocalTensor<T>& from, const LocalTensor<T>& work, int32_t count, \
                   bool with_index = false) {                                                                       \
    using namespace tilecheck::device;                                                                              \
    const uint32_t repeats = count <= 0 ? 0 : (count * sizeof(T) + kRegisterBytes - 1) / kRegisterBytes;            \
    ReduceAll(CallOfElements(VectorOperation::kReduceAll, count, OperandOf(to), OperandOf(from)), work,             \
              counts_in_register || repeats == 1 ? 0 : repeats * width, with_index);                                \
  }                                                                                                                 \
  template <class T>                                                                                                \
  inline void Name(const LocalTensor<T>& to, const LocalTensor<T>& from, const LocalTensor<T>& work,                \
                   tilecheck::device::MaskArgument mask, int32_t repeats, int32_t from_repeat,                      \
                   bool with_index = false) {                                                                       \
    using namespace tilecheck::device;                                                                              \
    VectorCall call =                                                                                               \
        CallOfRepeats<true>(VectorOperation::kReduceAll, mask, 0, OperandOf(to), OperandOf(from, 1, from_repeat));  \
    call.count = static_cast<uint32_t>(repeats);                                                                    \
    ReduceAll(call, work, repeats == 1 ? 0 : call.count * width, with_index);                                       \
  }
TILECHECK_REDUCE_ALL(ReduceSum, 1, (__NPU_ARCH__ == 2201))
TILECHECK_REDUCE_ALL(ReduceMax, 2, false)
TILECHECK_REDUCE_ALL(ReduceMin, 2, false)

template <class T, bool kSetMask = true>
inline void WholeReduceSum(const LocalTensor<T>& to, const LocalTensor<T>& from, tilecheck::device::MaskArgument mask,
                           int32_t repeats, int32_t to_repeat, int32_t from_block, int32_t from_repeat) {
  using namespace tilecheck::device;
  ReduceRepeats<kSetMask>(VectorOperation::kReduceRepeats, 1, to, from, mask, repeats, to_repeat, from_block,
                          from_repeat);
}

template <class T, bool kSetMask = true>
inline void RepeatReduceSum(const LocalTensor<T>& to, const LocalTensor<T>& from, int32_t repeats, int32_t mask,
                            int32_t, int32_t from_block, int32_t to_repeat, int32_t from_repeat) {
  WholeReduceSum<T, kSetMask>(to, from, mask, repeats, to_repeat, from_block, from_repeat);
}

#define TILECHECK_REDUCE_TO_EXTREME(Name)                                                                             \
  template <class T, bool kSetMask = true>                                                                            \
  inline void Name(const LocalTensor<T>& to, const LocalTensor<T>& from, tilecheck::device::MaskArgument mask,        \
                   int32_t repeats, int32_t to_repeat, int32_t from_block, int32_t from_repeat,                       \
                   ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX) {                                              \
    using namespace tilecheck::device;                                                                                \
    const uint32_t results = order == ReduceOrder::ORDER_ONLY_VALUE   ? 1                                             \
                             : order == ReduceOrder::ORDER_ONLY_INDEX ? sizeof(uint32_t) / sizeof(T)                  \
                                                                      : 2;                                            \
    ReduceRepeats<kSetMask>(VectorOperation::kReduceRepeats, results, to, from, mask, repeats, to_repeat, from_block, \
                            from_repeat);                                                                             \
  }
TILECHECK_EACH(TILECHECK_REDUCE_TO_EXTREME, WholeReduceMax, WholeReduceMin)

// These take the repeats before the mask.
#define TILECHECK_REDUCE_GROUPS(Name, lanes_per_result)                                                                \
  template <class T, bool kSetMask = true>                                                                             \
  inline void Name(const LocalTensor<T>& to, const LocalTensor<T>& from, int32_t repeats,                              \
                   tilecheck::device::MaskArgument mask, int32_t to_repeat, int32_t from_block, int32_t from_repeat) { \
    using namespace tilecheck::device;                                                                                 \
    ReduceRepeats<kSetMask>(VectorOperation::kReduceGroups, lanes_per_result, to, from, mask, repeats, to_repeat,      \
                            from_block, from_repeat);                                                                  \
  }
TILECHECK_REDUCE_GROUPS(BlockReduceSum, ONE_BLK_SIZE / sizeof(T))
TILECHECK_REDUCE_GROUPS(BlockReduceMax, ONE_BLK_SIZE / sizeof(T))
TILECHECK_REDUCE_GROUPS(BlockReduceMin, ONE_BLK_SIZE / sizeof(T))
TILECHECK_REDUCE_GROUPS(PairReduceSum, 2)

}  // namespace AscendC
