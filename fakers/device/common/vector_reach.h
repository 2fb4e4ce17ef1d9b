// Which bytes a vector instruction of the repeating kind touches.
//
// The instruction works on 256 bytes of its widest operand at a time, and repeats. A mask says how many of those lanes
// are active, or in counter mode how many elements there are in all. Within a repeat an operand's blocks lie a block
// stride apart, and the repeats lie a repeat stride apart; both are in blocks.
#pragma once

#include "fakers/device/common/numbers.h"

namespace tilecheck::device {

constexpr uint64_t kRepeatBits = 256 * 8;

/// How much work one instruction does.
struct Repeats {
  uint64_t count;
  uint64_t lanes;       ///< Up to the last active one, in every repeat but the last.
  uint64_t last_lanes;  ///< The same, in the last.

  static Repeats OfElements(uint64_t elements, uint64_t widest_bits) {
    const uint64_t lanes = kRepeatBits / widest_bits;
    return {(elements + lanes - 1) / lanes, lanes, (elements + lanes - 1) % lanes + 1};
  }

  static Repeats OfRows(uint64_t count, uint64_t elements) { return {elements == 0 ? 0 : count, elements, elements}; }

  static Repeats OfMask(uint64_t count, uint64_t high, uint64_t low, uint64_t widest_bits) {
    const uint64_t most = kRepeatBits / widest_bits;
    if (most <= 64) high = 0;
    const uint64_t masked = high != 0 ? 128 - __builtin_clzll(high) : low != 0 ? 64 - __builtin_clzll(low) : 0;
    const uint64_t lanes = masked < most ? masked : most;
    return {lanes == 0 ? 0 : count, lanes, lanes};
  }
};

struct VectorOperand {
  uint64_t address;
  uint64_t element_bits;
  uint64_t block_stride;
  uint64_t repeat_stride;
  uint64_t buffer = kNoBuffer;
};

/// The bytes from the start of a repeat to the end of its last active lane.
inline uint64_t RepeatReach(const VectorOperand& operand, uint64_t lanes) {
  const uint64_t last_byte = (lanes * operand.element_bits - 1) / 8;
  return last_byte / kBlockBytes * operand.block_stride * kBlockBytes + last_byte % kBlockBytes + 1;
}

/// An instruction that touches nothing is still a step of the budget, or a loop of such would not be stopped.
inline void TouchNothing() { tilecheck_touch(0, 0, kRead, kNoBuffer); }

inline void TouchOperand(const VectorOperand& operand, const Repeats& repeats, uint32_t flags) {
  if (repeats.count == 0) return TouchNothing();
  const uint64_t step = operand.repeat_stride * kBlockBytes;
  uint64_t reach = (repeats.count - 1) * step + RepeatReach(operand, repeats.last_lanes);
  // With a short repeat stride, the last full repeat can reach further than a partial one after it.
  const uint64_t before = repeats.count == 1 ? 0 : (repeats.count - 2) * step + RepeatReach(operand, repeats.lanes);
  if (before > reach) reach = before;
  tilecheck_touch(operand.address, reach, flags | kBlockAligned, operand.buffer);
}

/// The results of a reduction: `bytes` for each repeat, `stride` bytes apart, at any address.
inline void TouchResults(uint64_t address, const Repeats& repeats, uint64_t bytes, uint64_t stride,
                         uint64_t buffer = kNoBuffer) {
  if (repeats.count != 0) tilecheck_touch(address, (repeats.count - 1) * stride + bytes, kWrite, buffer);
}

}  // namespace tilecheck::device
