// One core's Unified Buffer: its buffers, their bounds, and how well each byte is known.
#pragma once

#include <cstdint>
#include <vector>

#include "fakers/device/machine/calls.h"
#include "fakers/device/machine/journal.h"

namespace tilecheck::device {

class UnifiedBuffer {
 public:
  UnifiedBuffer(uint64_t bytes, Span library_part, Journal& journal);

  /// Forgets the buffers and the contents, for the next core.
  void Clear();

  void Allocate(uint64_t address, uint64_t bytes, bool is_scratch);
  void ReleaseBuffers();

  /// Checks an access, and returns whether it lies inside the UB. `flags` are AccessFlags, and `buffer` is as in Copy.
  bool Check(uint64_t address, uint64_t bytes, uint32_t flags, uint64_t buffer) {
    const bool misaligned = (flags & kBlockAligned) != 0 && address % kBlockBytes != 0;
    if (!misaligned && address < size_ && bytes <= size_ - address) {
      const Span& owner = buffers_[owner_of_block_[address / kBlockBytes]].span;
      const bool meant = buffer == kNoBuffer || buffer == static_cast<uint64_t>(owner.begin);
      if (meant && static_cast<int64_t>(address + bytes) <= owner.end) return true;
    }
    return CheckSuspect(address, bytes, flags, buffer);
  }

  // These take only accesses that lie inside the UB.

  /// Marks every block that the bytes touch as not real.
  void Forget(uint64_t address, uint64_t bytes, Knowledge knowledge);
  /// Marks the bytes as real, and returns where the caller is to put them.
  uint8_t* Overwrite(uint64_t address, uint64_t bytes);
  Knowledge KnowledgeOf(uint64_t address, uint64_t bytes) const;
  /// Meaningful where the bytes are real.
  uint8_t* Contents(uint64_t address) { return &contents_[address]; }

  /// Marks as unknown all from `address`, which may be anything, to the end of its buffer.
  void ForgetRestOfBuffer(uint64_t address);

  /// The most that any core allocated, and the buffers that it then had.
  uint64_t PeakBytes() const { return peak_bytes_; }
  std::vector<TracedBuffer> BuffersAtPeak() const;

  /// Reports the fault of a core that allocated too much. Call it when the core ends, so that the total is known.
  void CheckCapacity();

 private:
  struct Buffer {
    Span span;
    uint32_t site = 0;
    bool is_scratch = false;
  };
  /// A block is wholly as its `knowledge` says, unless it has a mask of bytes that were written with real values.
  struct BlockState {
    Knowledge knowledge : 7 = Knowledge::kUnknown;
    bool has_real_bytes : 1 = false;
  };

  bool CheckSuspect(uint64_t address, uint64_t bytes, uint32_t flags, uint64_t buffer);
  bool StaysInTwinScratch(const Buffer& owner, Span span) const;
  void ReportAccess(FindingKind kind, Severity severity, const char* rule, Span span, uint32_t flags,
                    const Buffer* owner);

  uint64_t size_;
  Span library_part_;
  Journal& journal_;
  /// The first entry is all of the UB, and owns the blocks that no buffer does.
  std::vector<Buffer> buffers_;
  std::vector<uint8_t> owner_of_block_;
  std::vector<BlockState> blocks_;
  std::vector<uint32_t> real_bytes_;
  std::vector<uint8_t> contents_;

  uint64_t allocated_ = 0;
  uint64_t peak_bytes_ = 0;
  std::vector<Buffer> buffers_at_peak_;
  bool overflowed_when_exact_ = false;
};

}  // namespace tilecheck::device
