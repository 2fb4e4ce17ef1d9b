#include "fakers/device/machine/cube_bounds.h"

#include <fmt/format.h>

#include <algorithm>

namespace tilecheck::device {
namespace {

// Matmul objects that never run at once share L1: the pipe lays the buffers of each over those of the one before. So
// several buffers may hold an address, and an access is given the one that goes on furthest.
const Buffer* LongestBufferAt(const BufferTable& buffers, int64_t address) {
  const Buffer* longest = nullptr;
  for (const Buffer& buffer : buffers.All()) {
    const bool holds_it = buffer.span.begin <= address && address < buffer.span.end;
    if (holds_it && (longest == nullptr || buffer.span.end > longest->span.end)) longest = &buffer;
  }
  return longest;
}

}  // namespace

void CubeBounds::Check(Access& access, bool is_write, uint32_t site) {
  const Span span = access.rows.Hull();
  const auto bytes = static_cast<int64_t>(launch_.cube_bytes[CubeIndexOf(access.space)]);
  if ((access.rows.Row(0).begin & (access.alignment - 1)) != 0) {
    Report(FindingKind::kKernelAlignment, "address in", access, is_write,
           fmt::format("but this operand must start at a multiple of {}", access.alignment), site);
  }
  if (span.begin < 0 || span.end > bytes) {
    Report(FindingKind::kKernelCapacity, "a tile beyond", access, is_write, fmt::format("which has {}", bytes), site);
    access.space = Space::kNone;
  } else if (is_write) {
    CheckOverrun(access, site);
  }
}

// A queue hands its buffers to other pipes at any time, so a write that runs on into one of those is always a fault.
void CubeBounds::CheckOverrun(const Access& write, uint32_t site) {
  const BufferTable& buffers = buffers_[CubeIndexOf(write.space)];
  const Span span = write.rows.Hull();
  const Buffer* owner = LongestBufferAt(buffers, span.begin);
  if (owner == nullptr || span.end <= owner->span.end) return;
  const bool hits_queue = std::ranges::any_of(buffers.All(), [&](const Buffer& other) {
    return &other != owner && !other.is_scratch && other.span.Meets(span);
  });
  if (!hits_queue) return;
  Report(FindingKind::kKernelBounds, "write outside a buffer of", write, true,
         fmt::format("but its buffer of {} bytes goes from {} to {}", owner->span.Size(), owner->span.begin,
                     owner->span.end),
         site);
}

void CubeBounds::Report(FindingKind kind, const char* rule, const Access& access, bool is_write, const std::string& but,
                        uint32_t site) {
  std::string whole_rule = fmt::format("{} {}", rule, NameOf(access.space));
  if (!journal_.Wants(kind, whole_rule)) return;
  const Span span = access.rows.Hull();
  const Buffer* owner = LongestBufferAt(buffers_[CubeIndexOf(access.space)], span.begin);
  journal_.Report(
      {.kind = kind,
       .rule = std::move(whole_rule),
       .message = fmt::format("{} {} bytes {} to {} of {}, {}", journal_.CoreName(), is_write ? "writes" : "reads",
                              span.begin, span.end, NameOf(access.space), but),
       .stack = journal_.StackOf(site),
       .span = span,
       .buffer_stack = journal_.StackOf(owner != nullptr ? owner->site : 0),
       .memory = access.space});
}

}  // namespace tilecheck::device
