// The vector unit's instructions that move bytes about, and take no mask.
#include <algorithm>

#include "fakers/device/machine/vector_unit.h"

namespace tilecheck::device {

void VectorUnit::SetRows(Access& access, const LocalRows& rows) const {
  stream_.SetLocal(access, rows.address, rows.bytes, rows.buffer, rows.alignment);
  access.rows.Repeat(rows.count, static_cast<int64_t>(rows.stride));
}

void VectorUnit::CopyRows(const LocalRows& to, const LocalRows& from) {
  Instruction instruction(Pipe::kVector, Operation::kCopy, stream_.journal.Site());
  if (to.count == 0 || to.bytes == 0) return stream_.IssueEmpty(instruction.site);
  SetRows(instruction.AddSource(), from);
  SetRows(instruction.target, to);
  stream_.Issue(instruction);
}

void VectorUnit::Rearrange(const LocalRows* to, const LocalRows* from) {
  const auto has_bytes = [](const LocalRows* rows) { return rows != nullptr && rows->count != 0 && rows->bytes != 0; };
  Instruction instruction(Pipe::kVector, has_bytes(to) ? Operation::kRearrange : Operation::kLoad,
                          stream_.journal.Site());
  if (has_bytes(from)) SetRows(instruction.AddSource(), *from);
  if (has_bytes(to)) SetRows(instruction.target, *to);
  stream_.Issue(instruction);
}

void VectorUnit::Transpose(const uint64_t* to, const uint64_t* from, uint64_t repeats, uint64_t to_stride,
                           uint64_t from_stride) {
  const uint32_t site = stream_.journal.Site();
  if (repeats == 0) return stream_.IssueEmpty(site);
  IssueListed(from, repeats, from_stride, false, site);
  IssueListed(to, repeats, to_stride, true, site);
}

// Addresses of one buffer that lie evenly apart become one instruction, whose rows can then often be joined.
void VectorUnit::IssueListed(const uint64_t* addresses, uint64_t repeats, uint64_t stride, bool is_write,
                             uint32_t site) {
  constexpr size_t kListed = 16;
  for (size_t first = 0, end = 0; first < kListed; first = end) {
    const uint32_t buffer = stream_.buffers.Meant(kNoBuffer, addresses[first]);
    const uint64_t distance = first + 1 < kListed ? addresses[first + 1] - addresses[first] : 0;
    for (end = first + 1; end < kListed && distance % kBlockBytes == 0; ++end) {
      if (addresses[end] - addresses[end - 1] != distance) break;
      if (stream_.buffers.Meant(kNoBuffer, addresses[end]) != buffer) break;
    }
    Instruction instruction(Pipe::kVector, is_write ? Operation::kRearrange : Operation::kLoad, site);
    Access& access = is_write ? instruction.target : instruction.AddSource();
    // A single repeat is shifted by one stride, and several start at the address itself.
    const uint64_t start = addresses[first] + (repeats == 1 ? stride * kBlockBytes : 0);
    stream_.SetLocal(access, start, kBlockBytes, buffer, kBlockBytes);
    access.rows.Repeat(end - first, static_cast<int64_t>(distance))
        .Repeat(repeats, static_cast<int64_t>(stride * kBlockBytes));
    stream_.Issue(instruction);
  }
}

void VectorUnit::UseSelectScratch() {
  const std::optional<int64_t> scratch = ChipOf(stream_.device.launch.npu_arch).select_scratch;
  if (!scratch || stream_.buffers.At(*scratch) == kNoBuffer) return;
  Instruction instruction(Pipe::kVector, Operation::kStore, stream_.journal.Site());
  stream_.SetLocal(instruction.target, static_cast<uint64_t>(*scratch), kBlockBytes, Access::kLibraryBuffer, 1);
  stream_.Issue(instruction);
}

void VectorUnit::SetCompareMask(uint64_t address) {
  choices_address_.reset();
  if (address == last_fill_address_) choices_address_ = last_fill_constant_;
  if (static_cast<int64_t>(address) == ChipOf(stream_.device.launch.npu_arch).select_scratch) UseSelectScratch();
}

}  // namespace tilecheck::device
