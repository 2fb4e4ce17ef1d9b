#include "fakers/device/machine/unified_buffer.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace tilecheck::device {
namespace {

// A TPipe has room for 64. The index must fit the byte that each block has for its owner.
constexpr size_t kMaxBuffers = 255;

constexpr uint64_t BlocksFor(uint64_t bytes) { return (bytes + kBlockBytes - 1) / kBlockBytes; }

// The bits of a block's mask for those of its bytes that lie between `begin` and `end`.
uint32_t MaskWithin(uint64_t block, uint64_t begin, uint64_t end) {
  const uint64_t start = block * kBlockBytes;
  const uint64_t from = std::max(begin, start) - start;
  const uint64_t to = std::min(end, start + kBlockBytes) - start;
  return static_cast<uint32_t>((uint64_t{1} << to) - (uint64_t{1} << from));
}

}  // namespace

UnifiedBuffer::UnifiedBuffer(uint64_t bytes, Span library_part, Journal& journal)
    : size_(bytes),
      library_part_(library_part),
      journal_(journal),
      buffers_{{.span = {0, static_cast<int64_t>(bytes)}}},
      owner_of_block_(BlocksFor(bytes)),
      blocks_(BlocksFor(bytes)),
      real_bytes_(BlocksFor(bytes)),
      contents_(bytes) {}

void UnifiedBuffer::Clear() {
  ReleaseBuffers();
  Forget(0, size_, Knowledge::kUnknown);
}

void UnifiedBuffer::ReleaseBuffers() {
  if (buffers_.size() == 1) return;
  CheckCapacity();
  buffers_.resize(1);
  std::memset(owner_of_block_.data(), 0, owner_of_block_.size());
  allocated_ = 0;
}

void UnifiedBuffer::Allocate(uint64_t address, uint64_t bytes, bool is_scratch) {
  if (bytes == 0 || buffers_.size() > kMaxBuffers) return;
  const uint64_t end = address + bytes;
  if (address < size_) {
    std::memset(&owner_of_block_[address / kBlockBytes], static_cast<int>(buffers_.size()),
                BlocksFor(std::min(end, size_)) - address / kBlockBytes);
  }
  buffers_.push_back({{static_cast<int64_t>(address), static_cast<int64_t>(end)}, journal_.Site(), is_scratch});
  allocated_ = std::max(allocated_, end);
  if (allocated_ <= peak_bytes_) return;
  peak_bytes_ = allocated_;
  buffers_at_peak_.assign(buffers_.begin() + 1, buffers_.end());
  overflowed_when_exact_ |= allocated_ > size_ && journal_.CoreKnowledge() != Knowledge::kUnknown;
}

void UnifiedBuffer::CheckCapacity() {
  constexpr const char* kRule = "buffers exceed the UB";
  if (allocated_ <= size_ || journal_.HasError(FindingKind::kKernelCapacity)) return;
  const Buffer& culprit = *std::ranges::find_if(
      buffers_, [&](const Buffer& buffer) { return static_cast<uint64_t>(buffer.span.end) > size_; });
  Fault fault{.kind = FindingKind::kKernelCapacity,
              .rule = kRule,
              .message = fmt::format("core {} allocates {} bytes of UB, which is {} more than the {} that it has. The "
                                     "first buffer that does not fit takes bytes {} to {}",
                                     journal_.Core(), allocated_, allocated_ - size_, size_, culprit.span.begin,
                                     culprit.span.end),
              .stack = journal_.StackOf(culprit.site),
              .span = Span{static_cast<int64_t>(size_), static_cast<int64_t>(allocated_)},
              .buffer_stack = journal_.StackOf(culprit.site)};
  overflowed_when_exact_ ? journal_.ReportAsCertain(std::move(fault)) : journal_.Report(std::move(fault));
}

bool UnifiedBuffer::CheckSuspect(uint64_t address, uint64_t bytes, uint32_t flags, uint64_t buffer) {
  const Span span{static_cast<int64_t>(address), static_cast<int64_t>(address + bytes)};
  const bool inside = address < size_ && bytes <= size_ - address;
  // When the buffers do not fit, that is the fault, and the accesses that follow from it would only repeat it.
  if (allocated_ > size_) return inside;
  // A register is loaded whole, so a read at the end of the usable UB may reach into the library's part too.
  const bool writes = (flags & kWrite) != 0;
  const bool reads_on = !writes && span.begin >= 0 && std::cmp_equal(size_, library_part_.begin);
  if (!inside && (reads_on || span.begin >= library_part_.begin) && span.end <= library_part_.end && bytes != 0) {
    return false;
  }

  const Buffer* owner = nullptr;
  if (buffer != kNoBuffer) {
    const auto named = std::ranges::find(buffers_.begin() + 1, buffers_.end(), static_cast<int64_t>(buffer),
                                         [](const Buffer& each) { return each.span.begin; });
    if (named != buffers_.end()) owner = &*named;
  } else if (address < size_ && owner_of_block_[address / kBlockBytes] != 0) {
    owner = &buffers_[owner_of_block_[address / kBlockBytes]];
  }

  using enum FindingKind;
  if ((flags & kBlockAligned) != 0 && address % kBlockBytes != 0) {
    ReportAccess(kKernelAlignment, Severity::kError, "UB address", span, flags, owner);
  }
  if (!inside) {
    ReportAccess(kKernelBounds, Severity::kError, writes ? "write outside the UB" : "read outside the UB", span, flags,
                 owner);
  } else if (owner != nullptr && (span.begin < owner->span.begin || span.end > owner->span.end)) {
    // Reading too much, or writing where no buffer is, destroys nothing.
    const bool hits_another = span.begin < owner->span.begin || static_cast<uint64_t>(owner->span.end) < allocated_;
    const bool harms = writes && hits_another && !StaysInTwinScratch(*owner, span);
    ReportAccess(kKernelBounds, harms ? Severity::kError : Severity::kWarning,
                 writes ? "write outside a UB buffer" : "read outside a UB buffer", span, flags, owner);
  }
  return inside;
}

// Kernels that keep a row of equal scratch buffers use two of them as one when they need a long one.
bool UnifiedBuffer::StaysInTwinScratch(const Buffer& owner, Span span) const {
  if (span.begin != owner.span.begin) return false;
  return std::all_of(buffers_.begin() + 1, buffers_.end(), [&](const Buffer& buffer) {
    const bool is_hit = buffer.span.begin < span.end && span.begin < buffer.span.end;
    return !is_hit || (buffer.is_scratch && buffer.span.Size() == owner.span.Size());
  });
}

void UnifiedBuffer::ReportAccess(FindingKind kind, Severity severity, const char* rule, Span span, uint32_t flags,
                                 const Buffer* owner) {
  if (!journal_.Wants(kind, severity, rule)) return;
  std::string message = fmt::format("core {} {} bytes {} to {} of the UB", journal_.Core(),
                                    (flags & kWrite) != 0 ? "writes" : "reads", span.begin, span.end);
  if (kind == FindingKind::kKernelAlignment) {
    message += fmt::format(", but a copy or a vector instruction must start at a multiple of {}", kBlockBytes);
  } else if (span.begin < 0 || static_cast<uint64_t>(span.end) > size_) {
    message += fmt::format(", which has {}", size_);
  } else {
    message += fmt::format(", but its buffer of {} bytes goes from {} to {}", owner->span.Size(), owner->span.begin,
                           owner->span.end);
  }
  journal_.ReportHere({.kind = kind,
                       .severity = severity,
                       .rule = rule,
                       .message = std::move(message),
                       .span = span,
                       .buffer_stack = owner != nullptr ? journal_.StackOf(owner->site) : Stack{}});
}

void UnifiedBuffer::Forget(uint64_t address, uint64_t bytes, Knowledge knowledge) {
  const uint64_t first = address / kBlockBytes;
  std::memset(static_cast<void*>(blocks_.data() + first), std::bit_cast<uint8_t>(BlockState{knowledge, false}),
              BlocksFor(address + bytes) - first);
}

void UnifiedBuffer::ForgetRestOfBuffer(uint64_t address) {
  if (address >= size_) return;
  const auto end = static_cast<uint64_t>(buffers_[owner_of_block_[address / kBlockBytes]].span.end);
  Forget(address, std::clamp(end, address, size_) - address, Knowledge::kUnknown);
}

uint8_t* UnifiedBuffer::Overwrite(uint64_t address, uint64_t bytes) {
  for (uint64_t block = address / kBlockBytes; block < BlocksFor(address + bytes); ++block) {
    if (!blocks_[block].has_real_bytes) real_bytes_[block] = 0;
    blocks_[block].has_real_bytes = true;
    real_bytes_[block] |= MaskWithin(block, address, address + bytes);
  }
  return Contents(address);
}

Knowledge UnifiedBuffer::KnowledgeOf(uint64_t address, uint64_t bytes) const {
  Knowledge worst = Knowledge::kReal;
  for (uint64_t block = address / kBlockBytes; block < BlocksFor(address + bytes); ++block) {
    const uint32_t real = blocks_[block].has_real_bytes ? real_bytes_[block] : 0;
    if ((MaskWithin(block, address, address + bytes) & ~real) != 0) {
      worst = std::max(worst, Knowledge{blocks_[block].knowledge});
    }
  }
  return worst;
}

std::vector<TracedBuffer> UnifiedBuffer::BuffersAtPeak() const {
  std::vector<TracedBuffer> traced;
  traced.reserve(buffers_at_peak_.size());
  for (const Buffer& buffer : buffers_at_peak_) traced.push_back({buffer.span, journal_.StackOf(buffer.site)});
  return traced;
}

}  // namespace tilecheck::device
