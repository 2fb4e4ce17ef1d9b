#include "fakers/device/machine/core_order.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace tilecheck::device {
namespace {

constexpr size_t kMostConflicts = size_t{1} << 18;
constexpr int64_t kCacheLineBytes = 64;

// One sweep over a region's accesses in the order of their starts. Accesses of different phases have a barrier between
// them, so each phase keeps its own accesses that still reach the sweep's position, and a new one is compared with
// those. Of the accesses that one core made in the same state, only the one that reaches furthest is kept.
class ConflictSweep {
 public:
  ConflictSweep(uint32_t region, const CoreClocks& clocks, Journal& journal, std::vector<Conflict>& conflicts)
      : region_(region), clocks_(clocks), journal_(journal), conflicts_(conflicts) {}

  void Run(const std::vector<LoggedSpan>& writes, const std::vector<LoggedSpan>& reads) {
    auto read = reads.begin();
    for (const LoggedSpan& write : writes) {
      for (; read != reads.end() && read->span.begin < write.span.begin; ++read) Visit(*read, false);
      Visit(write, true);
    }
    for (; read != reads.end(); ++read) Visit(*read, false);
  }

 private:
  struct Phase {
    std::vector<const LoggedSpan*> writes;
    std::vector<const LoggedSpan*> reads;
  };

  void Visit(const LoggedSpan& access, bool is_write) {
    if (!access.author.certain) return;
    Phase& phase = phases_[access.author.moment.phase];
    const auto is_past = [&](const LoggedSpan* earlier) { return earlier->span.end <= access.span.begin; };
    std::erase_if(phase.writes, is_past);
    std::erase_if(phase.reads, is_past);
    for (const LoggedSpan* write : phase.writes) Compare(*write, access, is_write);
    if (is_write) {
      for (const LoggedSpan* read : phase.reads) Compare(access, *read, false);
    }
    std::vector<const LoggedSpan*>& kept = is_write ? phase.writes : phase.reads;
    const auto alike = std::ranges::find_if(kept, [&](const LoggedSpan* earlier) {
      return earlier->author.moment == access.author.moment && earlier->author.manner == access.author.manner;
    });
    if (alike == kept.end()) {
      kept.push_back(&access);
    } else if ((*alike)->span.end < access.span.end) {
      *alike = &access;
    }
  }

  void Compare(const LoggedSpan& write, const LoggedSpan& other, bool other_writes) {
    if (clocks_.AreOrdered(write.author.moment, other.author.moment)) return;
    NoteConflict({region_, write.span.Within(other.span), write.author, other.author, other_writes}, journal_,
                 conflicts_);
  }

  uint32_t region_;
  const CoreClocks& clocks_;
  Journal& journal_;
  std::vector<Conflict>& conflicts_;
  std::map<uint32_t, Phase> phases_;
};

// A core writes a line of its cache back whole, with the old values of the bytes that it did not store. So two cores
// that store different bytes of one line undo each other's work. Only the ends of a span can be part of a line.
void CheckCacheLines(uint32_t region, const std::vector<LoggedSpan>& writes, const CoreClocks& clocks,
                     Journal& journal) {
  struct Sharer {
    Author author;
    uint64_t bytes;  // A bit for each byte of the line that the core stores.
  };
  std::map<std::pair<int64_t, uint32_t>, std::vector<Sharer>> lines;  // By their start and the phase.
  for (const auto& [span, author] : writes) {
    if (author.manner != Manner::kCached || !author.certain) continue;
    for (const int64_t byte : {span.begin, span.end - 1}) {
      const int64_t line = byte / kCacheLineBytes * kCacheLineBytes;
      const Span part = span.Within({line, line + kCacheLineBytes});
      std::vector<Sharer>& sharers = lines[{line, author.moment.phase}];
      auto own = std::ranges::find(sharers, author.moment, [](const Sharer& each) { return each.author.moment; });
      if (own == sharers.end()) own = sharers.insert(own, {author, 0});
      own->bytes |= ~uint64_t{0} >> (kCacheLineBytes - part.Size()) << (part.begin - line);
    }
  }
  for (const auto& [key, sharers] : lines) {
    const Sharer& first = sharers.front();
    for (const Sharer& other : sharers) {
      if (other.bytes == first.bytes || clocks.AreOrdered(first.author.moment, other.author.moment)) continue;
      const Span line{key.first, key.first + kCacheLineBytes};
      return journal.Report(
          {.kind = FindingKind::kKernelRace,
           .rule = "cache line of " + journal.PortOf(region),
           .message = fmt::format("{} store scalars in one cache line, {}. Each writes the whole line back, "
                                  "and so undoes the other's stores",
                                  journal.NameOfPair(first.author.moment.core, other.author.moment.core),
                                  journal.Describe(region, line)),
           .stack = journal.StackOf(other.author.site),
           .region = region,
           .span = line,
           .other_stack = journal.StackOf(first.author.site)});
    }
  }
}

// Most outputs are written once and never read, which shows without taking the log apart.
bool HasOneUserForEachByte(const Footprint& footprint) {
  if (!footprint.reads.IsEmpty() || footprint.has_cached_writes) return false;
  const std::optional<std::vector<Span>> written = footprint.writes.Union();
  if (!written) return false;
  int64_t bytes = 0;
  for (const Span span : *written) bytes += span.Size();
  return bytes == footprint.writes.TotalBytes();
}

}  // namespace

void NoteConflict(const Conflict& conflict, Journal& journal, std::vector<Conflict>& conflicts) {
  const bool is_atomic = conflict.writer.manner == Manner::kAtomic;
  const bool other_is_atomic = conflict.other.manner == Manner::kAtomic;
  if (is_atomic && other_is_atomic) return;
  if (!conflict.other_writes || is_atomic == other_is_atomic) {
    if (conflicts.size() < kMostConflicts) return conflicts.push_back(conflict);
    if (journal.Untested().empty())
      journal.NoteUntested("its cores share too many ranges of " + journal.PortOf(conflict.region) +
                           " to compare them all");
    return;
  }
  std::string rule = "atomic and plain writes to " + journal.PortOf(conflict.region);
  if (!journal.Wants(FindingKind::kKernelRace, rule)) return;
  const Author& atomic = is_atomic ? conflict.writer : conflict.other;
  const Author& plain = is_atomic ? conflict.other : conflict.writer;
  journal.Report(
      {.kind = FindingKind::kKernelRace,
       .rule = std::move(rule),
       .message = fmt::format("{} updates {} atomically while {} may be overwriting them. {}",
                              journal.NameOf(atomic.moment.core), journal.Describe(conflict.region, conflict.span),
                              journal.NameOf(plain.moment.core), journal.MissingOrder()),
       .stack = journal.StackOf(atomic.site),
       .region = conflict.region,
       .span = conflict.span,
       .other_stack = journal.StackOf(plain.site)});
}

void CheckCoreOrder(const Launch& launch, const Footprints& footprints, const CoreClocks& clocks, Journal& journal,
                    std::vector<Conflict>& conflicts) {
  if (launch.CoreCount() == 1) return;
  for (uint32_t region = 0; region < launch.regions.size(); ++region) {
    const Footprint& footprint = footprints.Of(region);
    if (launch.HandsOver(region)) continue;
    if (footprint.writes.IsEmpty() || launch.regions[region].shared || HasOneUserForEachByte(footprint)) continue;
    const std::optional<std::vector<LoggedSpan>> writes = footprint.writes.Spans();
    // A read is a fault by what becomes of its bytes, which only a whole run shows.
    const std::optional<std::vector<LoggedSpan>> reads =
        journal.IsComplete() ? footprint.reads.Spans() : std::vector<LoggedSpan>{};
    if (!writes || !reads) {
      journal.NoteUntested("the accesses to " + launch.regions[region].name +
                           " are too scattered to be checked for races");
      continue;
    }
    ConflictSweep(region, clocks, journal, conflicts).Run(*writes, *reads);
    if (footprint.has_cached_writes) CheckCacheLines(region, *writes, clocks, journal);
  }
}

}  // namespace tilecheck::device
