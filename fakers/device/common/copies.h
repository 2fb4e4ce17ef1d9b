// The copy engine's instructions, in the units that both front ends share.
#pragma once

#include "fakers/device/common/numbers.h"
#include "fakers/device/common/vector_reach.h"

namespace tilecheck::device {

inline void CheckLimit(const char* what, uint64_t value, uint64_t most) {
  if (value > most) tilecheck_over_limit(what, value, most);
}

/// The widths of the instruction's fields.
constexpr uint64_t kMaxCopyRows = __NPU_ARCH__ == 2201 ? 4095 : 65535;
constexpr uint64_t kMaxCopyRowBytes = (1 << 21) - 1;

/// A copy of `rows` rows. The strides run from start to start, in bytes.
inline Copy RowCopy(bool to_global, uint64_t global, uint64_t local, uint64_t rows, uint64_t row_bytes,
                    int64_t global_stride, int64_t local_stride, uint64_t buffer) {
  CheckLimit("number of rows of a copy", rows, kMaxCopyRows);
  CheckLimit("bytes in a row of a copy", row_bytes, kMaxCopyRowBytes);
  return {to_global, global, local, row_bytes, row_bytes, 0, buffer, true, 1, {{rows, global_stride, local_stride}}};
}

/// A copy of whole blocks. The length of a row and both gaps are in blocks.
inline void CopyBlocks(bool to_global, uint64_t global, uint64_t local, uint64_t rows, uint64_t row_blocks,
                       uint64_t global_gap, uint64_t local_gap, uint64_t buffer = kNoBuffer) {
  const Copy copy = RowCopy(to_global, global, local, rows, row_blocks * kBlockBytes,
                            (row_blocks + global_gap) * kBlockBytes, (row_blocks + local_gap) * kBlockBytes, buffer);
  tilecheck_copy(&copy);
}

struct RowPadding {
  uint64_t left_bytes = 0;
  uint64_t right_bytes = 0;
};

/// A copy of rows of any length. The gap in global memory is in bytes. In the UB each row is padded to whole blocks,
/// and the gap is in blocks.
inline void CopyBytes(bool to_global, uint64_t global, uint64_t local, uint64_t rows, uint64_t row_bytes,
                      uint64_t global_gap, uint64_t local_gap, RowPadding padding = {}, uint64_t buffer = kNoBuffer) {
  CheckLimit("bytes of padding beside a row of a copy",
             padding.left_bytes > padding.right_bytes ? padding.left_bytes : padding.right_bytes, kBlockBytes);
  const uint64_t padded = RoundUpToBlock(padding.left_bytes + row_bytes + padding.right_bytes);
  Copy copy = RowCopy(to_global, global, local, rows, row_bytes, row_bytes + global_gap,
                      padded + local_gap * kBlockBytes, buffer);
  copy.local_row_bytes = padded;
  copy.left_padding = padding.left_bytes;
  tilecheck_copy(&copy);
}

/// One side of a copy of whole blocks within the UB.
inline void TouchRows(uint64_t address, uint64_t rows, uint64_t row_blocks, uint64_t gap, uint32_t flags,
                      uint64_t buffer = kNoBuffer) {
  if (rows == 0 || row_blocks == 0) return TouchNothing();
  tilecheck_touch(address, ((rows - 1) * (row_blocks + gap) + row_blocks) * kBlockBytes, flags | kBlockAligned, buffer);
}

/// DataCopy with a count moves whole blocks. Tells the model of the rest, and returns the number of blocks.
inline uint16_t WholeBlocksOf(uint64_t global, uint64_t bytes, bool to_global) {
  if (bytes % kBlockBytes != 0)
    tilecheck_copy_drops(global + bytes - bytes % kBlockBytes, bytes % kBlockBytes, to_global);
  CheckLimit("blocks in a DataCopy", bytes / kBlockBytes, UINT16_MAX);
  return static_cast<uint16_t>(bytes / kBlockBytes);
}

}  // namespace tilecheck::device
