// The instructions that copy between global memory and the UB, and within the UB.
#pragma once

#include "fakers/device/common/copies.h"
#include "fakers/device/sdk/instruction_macros.h"

inline void copy_gm_to_ubuf(void* to, const void* from, uint8_t, uint16_t rows, uint16_t row_blocks, uint16_t from_gap,
                            uint16_t to_gap) {
  using namespace tilecheck::device;
  CopyBlocks(false, AddressIn(from), AddressIn(to), rows, row_blocks, from_gap, to_gap);
}

inline void copy_ubuf_to_gm(void* to, const void* from, uint8_t, uint16_t rows, uint16_t row_blocks, uint16_t from_gap,
                            uint16_t to_gap) {
  using namespace tilecheck::device;
  CopyBlocks(true, AddressIn(to), AddressIn(from), rows, row_blocks, to_gap, from_gap);
}

inline void copy_ubuf_to_ubuf(void* to, const void* from, uint16_t rows, uint16_t row_blocks, uint16_t from_gap,
                              uint16_t to_gap) {
  using namespace tilecheck::device;
  CopyWithinUb(BlockRows(AddressIn(to), rows, row_blocks, to_gap),
               BlockRows(AddressIn(from), rows, row_blocks, from_gap));
}

inline void copy_ubuf_to_ubuf(void* to, const void* from, uint8_t, uint16_t rows, uint16_t row_blocks,
                              uint16_t from_gap, uint16_t to_gap) {
  copy_ubuf_to_ubuf(to, from, rows, row_blocks, from_gap, to_gap);
}

// The 910B's copies of rows of any length. Their padding is in elements.
#define TILECHECK_BYTE_COPIES(bits)                                                                                 \
  inline void copy_gm_to_ubuf_align_b##bits(void* to, const void* from, uint8_t, uint16_t rows, uint32_t row_bytes, \
                                            uint8_t left, uint8_t right, uint32_t from_gap, uint32_t to_gap) {      \
    using namespace tilecheck::device;                                                                              \
    CopyBytes(false, AddressIn(from), AddressIn(to), rows, row_bytes, from_gap, to_gap,                             \
              {left * bits / 8U, right * bits / 8U, false, bits / 8});                                              \
  }                                                                                                                 \
  inline void copy_ubuf_to_gm_align_b##bits(void* to, const void* from, uint8_t, uint16_t rows, uint32_t row_bytes, \
                                            uint8_t, uint8_t, uint32_t from_gap, uint32_t to_gap) {                 \
    using namespace tilecheck::device;                                                                              \
    CopyBytes(true, AddressIn(to), AddressIn(from), rows, row_bytes, to_gap, from_gap);                             \
  }
TILECHECK_EACH(TILECHECK_BYTE_COPIES, 8, 16, 32)

// The 950's copies take strides from start to start, and two outer loops from registers.
namespace tilecheck::device {

constexpr int kGlobalStrideBits = 40;
constexpr int kLocalStrideBits = 21;

constexpr uint64_t LowBits(uint64_t value, int count) { return value & ((uint64_t{1} << count) - 1); }
constexpr int64_t SignedLowBits(uint64_t value, int count) {
  return static_cast<int64_t>(value << (64 - count)) >> (64 - count);
}

struct OuterLoops {
  CopyLoop loops[2] = {{1, 0, 0}, {1, 0, 0}};

  void SetSizes(uint64_t value) {
    loops[0].count = LowBits(value, 21);
    loops[1].count = LowBits(value >> 21, 21);
  }
  void SetStrides(int loop, uint64_t value) {
    loops[loop].global_stride = SignedLowBits(value, kGlobalStrideBits);
    loops[loop].local_stride = LowBits(value >> kGlobalStrideBits, kLocalStrideBits);
  }
  void Run(Copy& copy) const {
    copy.loops[1] = loops[0];
    copy.loops[2] = loops[1];
    copy.loop_count = 3;
    tilecheck_copy(&copy);
  }
};

inline OuterLoops loops_to_ub;
inline OuterLoops loops_to_global;

/// The registers of the copy with five loops. Strides and padding are in elements.
struct NdCopyRegisters {
  uint64_t strides[kMaxCopyLoops];  ///< The UB's in the low 20 bits, and global memory's above them.
  uint64_t padding;                 ///< For loops 1 to 4, a byte for the left and one for the right.
};

inline NdCopyRegisters nd_copy;

inline void CopyElements(uint64_t to, uint64_t from, uint64_t element_bytes, const uint32_t (&counts)[kMaxCopyLoops],
                         uint8_t left, uint8_t right) {
  Copy copy{false, false, true, kNoBuffer, from, to, element_bytes, element_bytes, 0, kMaxCopyLoops, {}};
  for (uint32_t i = 0; i < kMaxCopyLoops; ++i) {
    const uint64_t local_stride = LowBits(nd_copy.strides[i], 20) * element_bytes;
    const int64_t global_stride = SignedLowBits(nd_copy.strides[i] >> 20, kGlobalStrideBits) * element_bytes;
    copy.loops[i] = {counts[i], global_stride, static_cast<int64_t>(local_stride)};
    if (i > 0) {
      left = nd_copy.padding >> (16 * i - 16);
      right = nd_copy.padding >> (16 * i - 8);
    }
    copy.left_padding += left * local_stride;
    copy.local_row_bytes += (left + right) * local_stride;
  }
  tilecheck_copy(&copy);
}

}  // namespace tilecheck::device

inline void set_loop_size_outtoub(uint64_t value) { tilecheck::device::loops_to_ub.SetSizes(value); }
inline void set_loop1_stride_outtoub(uint64_t value) { tilecheck::device::loops_to_ub.SetStrides(0, value); }
inline void set_loop2_stride_outtoub(uint64_t value) { tilecheck::device::loops_to_ub.SetStrides(1, value); }
inline void set_loop_size_ubtoout(uint64_t value) { tilecheck::device::loops_to_global.SetSizes(value); }
inline void set_loop1_stride_ubtoout(uint64_t value) { tilecheck::device::loops_to_global.SetStrides(0, value); }
inline void set_loop2_stride_ubtoout(uint64_t value) { tilecheck::device::loops_to_global.SetStrides(1, value); }

template <class T>
inline void copy_gm_to_ubuf_align_v2(T* to, const void* from, uint8_t, uint32_t rows, uint32_t row_bytes, uint8_t left,
                                     uint8_t right, bool pads, uint8_t, uint64_t from_stride, uint32_t to_stride) {
  using namespace tilecheck::device;
  tilecheck::device::Copy copy =
      RowCopy(false, AddressIn(from), AddressIn(to), rows, row_bytes, SignedLowBits(from_stride, kGlobalStrideBits),
              LowBits(to_stride, kLocalStrideBits), kNoBuffer);
  // Rows that lie end to end are packed, and any others are padded to whole blocks.
  if (to_stride != row_bytes) {
    copy.left_padding = left * sizeof(T);
    copy.local_row_bytes = RoundUpToBlock(row_bytes + (left + right) * sizeof(T));
  }
  copy.pads_with_value = pads || left + right != 0;
  loops_to_ub.Run(copy);
}

inline void copy_ubuf_to_gm_align_v2(void* to, const void* from, uint8_t, uint32_t rows, uint32_t row_bytes, uint8_t,
                                     uint64_t to_stride, uint32_t from_stride) {
  using namespace tilecheck::device;
  tilecheck::device::Copy copy =
      RowCopy(true, AddressIn(to), AddressIn(from), rows, row_bytes, SignedLowBits(to_stride, kGlobalStrideBits),
              LowBits(from_stride, kLocalStrideBits), kNoBuffer);
  loops_to_global.Run(copy);
}

#define TILECHECK_ND_STRIDE(loop) \
  inline void set_loop##loop##_stride_nddma(uint64_t value) { tilecheck::device::nd_copy.strides[loop] = value; }
TILECHECK_EACH(TILECHECK_ND_STRIDE, 0, 1, 2, 3, 4)
inline void set_pad_cnt_nddma(uint64_t value) { tilecheck::device::nd_copy.padding = value; }

#define TILECHECK_ND_COPY(bits)                                                                                       \
  inline void nddma_out_to_ub_b##bits(void* to, const void* from, uint8_t, uint32_t count0, uint32_t count1,          \
                                      uint32_t count2, uint32_t count3, uint32_t count4, uint8_t left, uint8_t right, \
                                      bool, uint8_t) {                                                                \
    using namespace tilecheck::device;                                                                                \
    CopyElements(AddressIn(to), AddressIn(from), bits / 8, {count0, count1, count2, count3, count4}, left, right);    \
  }
TILECHECK_EACH(TILECHECK_ND_COPY, 8, 16, 32)

template <class Value>
inline void set_mov_pad_val(Value) {
  tilecheck_set_padding();
}
TILECHECK_EACH(TILECHECK_NO_MEMORY, nd_dma_dci, set_pad_val_nddma, set_pcie_rd_ctrl)

namespace __cce_scalar {
using ::copy_ubuf_to_gm_align_v2;
using ::copy_ubuf_to_ubuf;
}  // namespace __cce_scalar
