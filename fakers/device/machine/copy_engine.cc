#include "fakers/device/machine/copy_engine.h"

#include <dlfcn.h>

#include <algorithm>
#include <span>
#include <utility>

#include "fakers/device/machine/addresses.h"

namespace tilecheck::device {

bool IsKernelConstant(uint64_t address) {
  Dl_info library;
  return !IsGlobal(address) && dladdr(reinterpret_cast<void*>(address & kAddressMask), &library) != 0;
}

void CopyEngine::Transfer(const Copy& copy) {
  const uint32_t site = stream_.journal.Site();
  std::span<const CopyLoop> loops(copy.loops, copy.loop_count);
  const bool is_padded = copy.local_row_bytes != copy.row_bytes;
  const bool chose_padding = !copy.to_global && (std::exchange(has_padding_, false) || copy.pads_with_value);
  if (copy.row_bytes == 0 || std::ranges::count(loops, 0U, &CopyLoop::count) != 0) return stream_.IssueEmpty(site);

  // Rows that lie end to end on both sides are one row.
  uint64_t row_bytes = copy.row_bytes;
  for (; !loops.empty() && !is_padded && row_bytes <= UINT32_MAX; loops = loops.subspan(1)) {
    const auto row = static_cast<int64_t>(row_bytes);
    if (loops[0].count != 1 && (loops[0].global_stride != row || loops[0].local_stride != row)) break;
    row_bytes *= loops[0].count;
  }

  Instruction instruction(copy.to_global ? Pipe::kMte3 : Pipe::kMte2, Operation::kCopy, site);
  Access& local = copy.to_global ? instruction.AddSource() : instruction.target;
  // A copy out reads only its rows, although they lie a whole number of blocks apart.
  stream_.SetLocal(local, copy.local, is_padded && !copy.to_global ? copy.local_row_bytes : row_bytes, copy.buffer,
                   copy.block_aligned ? kBlockBytes : 1);
  for (const CopyLoop& loop : loops) local.rows.Repeat(loop.count, loop.local_stride);
  if (!copy.to_global && IsKernelConstant(copy.global)) {
    instruction.operation = Operation::kStore;
    return stream_.Issue(instruction);
  }

  Access& global = copy.to_global ? instruction.target : instruction.AddSource();
  stream_.SetGlobal(global, copy.global, row_bytes);
  for (const CopyLoop& loop : loops) global.rows.Repeat(loop.count, loop.global_stride);
  if (copy.to_global) {
    instruction.manner = manner_;
  } else {
    local.starts_tile = true;
    instruction.left_padding = static_cast<int64_t>(copy.left_padding);
    if (!chose_padding) instruction.stored = Content::OfJunk(Junk::kCopyPadding);
  }
  stream_.Issue(instruction);
}

void CopyEngine::DropTail(uint64_t global, uint64_t bytes, bool to_global) {
  if (!IsGlobal(global)) return;
  Access tail;
  stream_.SetGlobal(tail, global, bytes);
  stream_.device.footprints.NoteDropped(tail.owner, tail.rows.Hull(), to_global);
}

void CopyEngine::FillGlobal(uint64_t global, uint64_t bytes, uint64_t constant, uint32_t real_bytes) {
  Instruction instruction(Pipe::kMte3, Operation::kStore, stream_.journal.Site());
  if (bytes == 0) return stream_.IssueEmpty(instruction.site);
  stream_.SetGlobal(instruction.target, global, bytes);
  instruction.stored = Content::OfFill(constant, real_bytes);
  instruction.manner = manner_;
  stream_.Issue(instruction);
}

}  // namespace tilecheck::device
