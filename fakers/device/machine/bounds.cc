#include "fakers/device/machine/bounds.h"

#include <fmt/format.h>

#include <algorithm>

namespace tilecheck::device {

Bounds::Bounds(const Launch& launch, Journal& journal, BufferTable& buffers, UbPeak& peak)
    : launch_(launch),
      chip_(ChipOf(launch.npu_arch)),
      ub_bytes_(static_cast<int64_t>(launch.ub_bytes)),
      journal_(journal),
      buffers_(buffers),
      peak_(peak),
      spills_(journal, buffers) {}

void Bounds::Hear(Instruction& instruction) {
  for (Access& source : instruction.Sources()) Check(source, false, instruction.site);
  // Where a scatter writes is not known, so it cannot be held to anything.
  if (instruction.operation != Operation::kScatter) Check(instruction.target, true, instruction.site);
}

bool Bounds::CheckGlobal(const Access& access, bool is_write, uint32_t site) {
  const Region& region = launch_.regions[access.owner];
  const Span span = access.rows.Hull();
  const auto bytes = static_cast<int64_t>(region.bytes);
  if (span.begin >= 0 && span.end <= bytes) return true;

  constexpr auto kBlock = static_cast<int64_t>(kBlockBytes);
  const int64_t allocated = (bytes + kBlock - 1) / kBlock * kBlock + chip_.allocation_padding;
  const bool in_allocation = span.begin >= 0 && span.end <= allocated;
  // What such a read brings is junk, which is a fault if it is used.
  if (in_allocation && !is_write) return true;
  // A core that keeps on straying has shown all that it will.
  constexpr uint32_t kMostStrays = 1000;
  if (!in_allocation && ++strays_ > kMostStrays) journal_.Stop(Ending::kFault);
  const Severity severity = in_allocation ? Severity::kWarning : Severity::kError;
  std::string rule = (is_write ? "write outside " : "read outside ") + journal_.PortOf(access.owner);
  if (!journal_.Wants(FindingKind::kKernelBounds, rule, severity)) return in_allocation;
  std::string message = fmt::format("{} {} {}, which has {} bytes", journal_.CoreName(), is_write ? "writes" : "reads",
                                    journal_.Describe(access.owner, span), bytes);
  if (in_allocation) message += ". That is within the padding of an allocation, but harms a tensor that is a view";
  if (region.system_bytes != 0) {
    message += fmt::format(". The kernel's part starts at byte {}, after the system's", region.system_bytes);
  }
  journal_.Report({.kind = FindingKind::kKernelBounds,
                   .severity = severity,
                   .rule = std::move(rule),
                   .message = std::move(message),
                   .stack = journal_.StackOf(site),
                   .region = access.owner,
                   .span = span});
  return in_allocation;
}

bool Bounds::CheckLocal(const Access& access, bool is_write, uint32_t site) {
  const Span span = access.rows.Hull();
  // When the buffers do not fit, that is the fault, and the accesses that follow from it would only repeat it.
  if (buffers_.End() > ub_bytes_) return false;
  Buffer* owner = buffers_.Find(access.owner);
  if ((access.rows.Row(0).begin & (access.alignment - 1)) != 0) {
    ReportLocal(FindingKind::kKernelAlignment, "UB address", span, is_write,
                fmt::format("but this operand must start at a multiple of {}", access.alignment), site, owner);
  }
  if (span.begin < 0 || span.end > ub_bytes_) {
    if (launch_.mix.IsMixed() && span.Within(chip_.message_scratch) == span) return true;
    const bool may_use_library_part = !is_write || (library_has_scratch_ && span.begin >= ub_bytes_);
    if (may_use_library_part && span.begin >= 0 && span.end <= ub_bytes_ + chip_.library_ub_bytes) return true;
    ReportLocal(FindingKind::kKernelBounds, is_write ? "write outside the UB" : "read outside the UB", span, is_write,
                fmt::format("which has {}", ub_bytes_), site, owner);
    return false;
  }
  if (is_write) NoteWriteToThreadsCache(span, site, owner);
  if (owner != nullptr) owner->is_used = true;
  spills_.Hear(access, is_write, site);
  if (owner != nullptr && (span.begin < owner->span.begin || span.end > owner->span.end)) {
    CheckOverrun(access, *owner, is_write, site);
  } else if (access.owner == Access::kLibraryBuffer) {
    spills_.Add(access, site);
  }
  return true;
}

// A read too far destroys nothing, and is judged by what becomes of the bytes. A queue hands its buffers to other pipes
// at any time, so a write into one of those is always a fault. Any other write depends on what it hits.
void Bounds::CheckOverrun(const Access& access, const Buffer& owner, bool is_write, uint32_t site) {
  if (!is_write) return;
  const Span span = access.rows.Hull();
  const bool hits_queue = std::ranges::any_of(buffers_.All(), [&](const Buffer& other) {
    return &other != &owner && !other.is_scratch && other.span.Meets(span);
  });
  if (hits_queue) {
    journal_.Report(spills_.OverrunFault({access.owner, site, span}, Severity::kError));
  } else {
    spills_.Add(access, site);
  }
}

// The repeats of an instruction run in order, so it goes wrong if an earlier repeat writes what a later one reads. Both
// edges move evenly, so it is enough to look before the second repeat and before the last. Kernels often run such
// an instruction over a whole buffer of which they need only the start, so it is a fault only if a wrong result is
// used.
std::optional<Bounds::SpoiledResults> Bounds::FindSpoiledResults(const Instruction& instruction) {
  const Access& target = instruction.target;
  if (instruction.operation != Operation::kMap || target.space != Space::kUb || target.rows.Depth() != 0)
    return std::nullopt;
  const Span written = target.rows.Hull();
  for (const Access& source : instruction.Sources()) {
    const Span read = source.rows.Hull();
    if (source.space != Space::kUb || source.rows.Depth() != 0 || !read.Meets(written) || read == written) continue;
    const uint64_t lanes = uint64_t{8} * kRegisterBytes / std::max(source.lane_bits, target.lane_bits);
    const auto read_step = static_cast<int64_t>(lanes * source.lane_bits / 8);
    const auto write_step = static_cast<int64_t>(lanes * target.lane_bits / 8);
    const int64_t last = (read.Size() - 1) / read_step;
    const auto overtakes = [&](int64_t repeat) {
      return written.begin + repeat * write_step > read.begin + repeat * read_step;
    };
    if (last == 0 || (!overtakes(1) && !overtakes(last))) continue;
    Span spoiled{written.end, written.begin};
    for (int64_t repeat = 1; repeat <= last; ++repeat) {
      if (!overtakes(repeat) || read.begin + (repeat + 1) * read_step <= written.begin) continue;
      spoiled.begin = std::min(spoiled.begin, written.begin + repeat * write_step);
      spoiled.end = std::min(written.end, written.begin + (repeat + 1) * write_step);
    }
    if (spoiled.begin >= spoiled.end) continue;
    const auto [known, is_new] = overlap_suspicions_.try_emplace(instruction.site);
    if (is_new) {
      const std::string but = fmt::format(
          "and so overwrites its own source, bytes {} to {}, before it has read all of it", read.begin, read.end);
      known->second = journal_.Suspect(LocalFault(FindingKind::kKernelAlignment, "operands overlap", written, true, but,
                                                  instruction.site, buffers_.Find(target.owner)));
    }
    return SpoiledResults{spoiled, known->second};
  }
  return std::nullopt;
}

void Bounds::CheckRegisterLoad(Span span, uint32_t site) {
  if (buffers_.End() > ub_bytes_ || (span.begin >= 0 && span.end <= chip_.physical_ub_bytes)) return;
  ReportLocal(FindingKind::kKernelBounds, "read outside the UB", span, false,
              fmt::format("which ends at {}", chip_.physical_ub_bytes), site, nullptr);
}

void Bounds::ReportLocal(FindingKind kind, const char* rule, Span span, bool is_write, const std::string& but,
                         uint32_t site, const Buffer* owner) {
  if (journal_.Wants(kind, rule)) journal_.Report(LocalFault(kind, rule, span, is_write, but, site, owner));
}

Fault Bounds::LocalFault(FindingKind kind, const char* rule, Span span, bool is_write, const std::string& but,
                         uint32_t site, const Buffer* owner) const {
  return {.kind = kind,
          .rule = rule,
          .message = fmt::format("{} {} bytes {} to {} of the UB, {}", journal_.CoreName(),
                                 is_write ? "writes" : "reads", span.begin, span.end, but),
          .stack = journal_.StackOf(site),
          .span = span,
          .buffer_stack = journal_.StackOf(owner != nullptr ? owner->site : 0)};
}

void Bounds::NeedFreeUb(const char* function, uint64_t bytes) {
  const int64_t free = std::max<int64_t>(ub_bytes_ - chip_.reserved_ub_bytes - buffers_.End(), 0);
  if (free >= static_cast<int64_t>(bytes) || buffers_.End() > ub_bytes_) return;
  journal_.Report({.kind = FindingKind::kKernelCapacity,
                   .rule = "no scratch for the library",
                   .message = fmt::format("{} calls {}, which needs at least {} bytes of UB for its own work, but "
                                          "the buffers leave {}",
                                          journal_.CoreName(), function, bytes, free),
                   .stack = journal_.StackOf(journal_.Site())});
}

void Bounds::NoteThreads() {
  if (threads_site_ == 0) threads_site_ = journal_.Site();
}

// The rest of the UB is the cache of the SIMT threads. A core that never runs any may do with it as it likes.
void Bounds::NoteWriteToThreadsCache(Span span, uint32_t site, const Buffer* owner) {
  const auto local_bytes = static_cast<int64_t>(launch_.local_memory_bytes);
  if (local_bytes == 0 || span.end <= local_bytes || write_to_threads_cache_) return;
  if (library_has_scratch_ && span.begin >= local_bytes && span.end <= local_bytes + chip_.library_ub_bytes) return;
  write_to_threads_cache_ = LocalFault(
      FindingKind::kKernelBounds, "write outside the UB", span, true,
      fmt::format("but the plan leaves only {} bytes beside the cache of the SIMT threads", local_bytes), site, owner);
}

void Bounds::CloseBuffers() {
  spills_.Close();
  const int64_t allocated = buffers_.End();
  if (allocated > peak_.bytes) peak_ = {allocated, buffers_.All()};
  if (threads_site_ != 0 && launch_.local_memory_bytes == 0 && std::ranges::any_of(buffers_.All(), &Buffer::is_used)) {
    journal_.Report({.kind = FindingKind::kKernelCapacity,
                     .rule = "no local memory size",
                     .message = fmt::format("{} runs SIMT threads beside {} bytes of UB buffers, but the plan sets "
                                            "no local memory size, so the threads' cache takes the same memory",
                                            journal_.CoreName(), allocated),
                     .stack = journal_.StackOf(threads_site_)});
  }
  const bool shares_ub = threads_site_ != 0 && launch_.local_memory_bytes != 0;
  const int64_t room = shares_ub ? std::min(ub_bytes_, static_cast<int64_t>(launch_.local_memory_bytes)) : ub_bytes_;
  if (allocated <= room && shares_ub && write_to_threads_cache_) journal_.Report(*write_to_threads_cache_);
  if (allocated <= room) return;
  const Buffer& culprit =
      *std::ranges::find_if(buffers_.All(), [&](const Buffer& buffer) { return buffer.span.end > room; });
  journal_.Report({.kind = FindingKind::kKernelCapacity,
                   .rule = "buffers exceed the UB",
                   .message = fmt::format("{} allocates {} bytes of UB, which is {} more than the {} that it has. "
                                          "The first buffer that does not fit takes bytes {} to {}",
                                          journal_.CoreName(), allocated, allocated - room, room, culprit.span.begin,
                                          culprit.span.end),
                   .stack = journal_.StackOf(culprit.site),
                   .span = Span{room, allocated},
                   .buffer_stack = journal_.StackOf(culprit.site)});
}

}  // namespace tilecheck::device
