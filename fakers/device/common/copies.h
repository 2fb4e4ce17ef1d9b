// The copy engine's instructions, in the units that both front ends share.
#pragma once

#include "fakers/device/common/numbers.h"

namespace tilecheck::device {

inline void CheckLimit(const char* what, uint64_t value, uint64_t most) {
  if (value > most) tilecheck_over_limit(what, value, most);
}

/// The widths of the instruction's fields.
constexpr uint64_t kMaxCopyRows = __NPU_ARCH__ == 3510 ? 65535 : 4095;
constexpr uint64_t kMaxCopyRowBytes = (1 << 21) - 1;

/// A copy of `rows` rows. The strides run from start to start, in bytes.
inline Copy RowCopy(bool to_global, uint64_t global, uint64_t local, uint64_t rows, uint64_t row_bytes,
                    int64_t global_stride, int64_t local_stride, uint32_t buffer) {
  CheckLimit("number of rows of a copy", rows, kMaxCopyRows);
  CheckLimit("bytes in a row of a copy", row_bytes, kMaxCopyRowBytes);
  return {
      to_global, true, false, buffer, global, local, row_bytes, row_bytes, 0, 1, {{rows, global_stride, local_stride}}};
}

/// A copy of whole blocks. The length of a row and both gaps are in blocks.
inline void CopyBlocks(bool to_global, uint64_t global, uint64_t local, uint64_t rows, uint64_t row_blocks,
                       uint64_t global_gap, uint64_t local_gap, uint32_t buffer = kNoBuffer) {
  const Copy copy = RowCopy(to_global, global, local, rows, row_blocks * kBlockBytes,
                            (row_blocks + global_gap) * kBlockBytes, (row_blocks + local_gap) * kBlockBytes, buffer);
  tilecheck_copy(&copy);
}

struct RowPadding {
  uint64_t left_bytes = 0;
  uint64_t right_bytes = 0;
  bool is_asked_for = false;
  uint64_t element_bytes = 0;
};

/// A copy of rows of any length. The gap in global memory is in bytes. In the UB each row is padded to whole blocks,
/// and the gap is in blocks.
inline void CopyBytes(bool to_global, uint64_t global, uint64_t local, uint64_t rows, uint64_t row_bytes,
                      int64_t global_gap, uint64_t local_gap, RowPadding padding = {}, uint32_t buffer = kNoBuffer) {
  CheckLimit("bytes of padding beside a row of a copy",
             padding.left_bytes > padding.right_bytes ? padding.left_bytes : padding.right_bytes, kBlockBytes);
  const uint64_t padded = RoundUpToBlock(padding.left_bytes + row_bytes + padding.right_bytes);
  Copy copy = RowCopy(to_global, global, local, rows, row_bytes, row_bytes + global_gap,
                      padded + local_gap * kBlockBytes, buffer);
  copy.local_row_bytes = padded;
  copy.left_padding = padding.left_bytes;
  // With no padding, the hardware fills the block up with the row's first element. That is of no use to a kernel,
  // unless the row is only that element, which it then has in every lane.
  copy.pads_with_value =
      padding.is_asked_for || row_bytes == padding.element_bytes || padding.left_bytes + padding.right_bytes != 0;
  tilecheck_copy(&copy);
}

/// One side of a copy of whole blocks within the UB.
inline LocalRows BlockRows(uint64_t address, uint64_t rows, uint64_t row_blocks, uint64_t gap,
                           uint32_t buffer = kNoBuffer) {
  return {address, row_blocks * kBlockBytes, buffer, kBlockBytes, rows, (row_blocks + gap) * kBlockBytes};
}

inline void CopyWithinUb(const LocalRows& to, const LocalRows& from) { tilecheck_copy_within_ub(&to, &from); }

/// For an instruction that makes all of `to` from `from`, but not lane by lane.
inline void Rearrange(const LocalRows& to, const LocalRows& from) { tilecheck_rearrange(&to, &from); }

/// The library's signals between cores wait for all pipes, and then read so many blocks of flags into the UB.
inline void PassFlagsThrough(uint64_t address, uint64_t blocks, uint32_t buffer = kNoBuffer) {
  tilecheck_pipe_barrier(Pipe::kAll);
  Rearrange({address, blocks * kBlockBytes, buffer}, {});
}

/// DataCopy with a count moves whole blocks. Tells the model of the rest, and returns the number of blocks.
inline uint16_t WholeBlocksOf(uint64_t global, uint64_t bytes, bool to_global) {
  if (bytes % kBlockBytes != 0)
    tilecheck_copy_drops(global + bytes - bytes % kBlockBytes, bytes % kBlockBytes, to_global);
  CheckLimit("blocks in a DataCopy", bytes / kBlockBytes, UINT16_MAX);
  return static_cast<uint16_t>(bytes / kBlockBytes);
}

}  // namespace tilecheck::device
