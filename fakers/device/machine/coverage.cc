#include "fakers/device/machine/coverage.h"

#include <fmt/format.h>

#include <algorithm>

namespace tilecheck::device {
namespace {

struct Gap {
  Span first;               // The first run of bytes that nothing covers.
  int64_t total_bytes = 0;  // Of all such runs.
};

std::optional<Gap> FindGap(const std::vector<Span>& covered, int64_t bytes) {
  std::optional<Gap> gap;
  int64_t reached = 0;
  const auto note_gap_up_to = [&](int64_t end) {
    if (end <= reached) return;
    if (!gap) gap = Gap{{reached, end}};
    gap->total_bytes += end - reached;
  };
  for (const Span span : covered) {
    note_gap_up_to(std::min(span.begin, bytes));
    reached = span.end;
  }
  note_gap_up_to(bytes);
  return gap;
}

// The author of the access that ends nearest before the gap, or else of the one that starts nearest after it.
Author NeighbourOf(Span gap, const AccessLog& log) {
  const std::vector<LoggedSpan> spans = log.Spans().value_or(log.Outlines());
  return std::ranges::min(spans, {},
                          [&](const LoggedSpan& each) {
                            const bool is_after = each.span.begin > gap.begin;
                            return std::pair(is_after,
                                             is_after ? each.span.begin - gap.end : gap.begin - each.span.end);
                          })
      .author;
}

class CoverageCheck {
 public:
  CoverageCheck(const Launch& launch, const Footprints& footprints, Journal& journal)
      : launch_(launch), footprints_(footprints), journal_(journal) {}

  void Run() {
    // The values of an input, such as indexes or lengths, can choose which part of the others a call is about.
    const bool call_is_about_everything = std::ranges::none_of(
        launch_.regions, [](const Region& region) { return region.role == RegionRole::kInput && region.HasValues(); });
    bool has_gap = false;
    for (uint32_t index = 0; index < launch_.regions.size(); ++index) {
      const Region& region = launch_.regions[index];
      const Footprint& footprint = footprints_.Of(index);
      has_gap |= CheckDropped(index, footprint.dropped_reads, footprint.reads, "read");
      if (CheckDropped(index, footprint.dropped_writes, footprint.writes, "written")) {
        has_gap = true;
      } else if (region.must_be_written ||
                 (region.in_place && call_is_about_everything && !footprint.writes.IsEmpty())) {
        has_gap |= CheckWritten(index);
      }
    }
    // The input that a gap in an output is made of goes unread too, and one fault is enough. A kernel that only moves
    // bytes, and has filled its outputs, has lost nothing: it was meant to take a part.
    if (has_gap || !call_is_about_everything || !footprints_.Computes()) return;
    for (uint32_t index = 0; index < launch_.regions.size(); ++index) {
      if (launch_.regions[index].role == RegionRole::kInput && !launch_.regions[index].cleared &&
          !footprints_.Of(index).reads.IsEmpty())
        CheckRead(index);
    }
  }

 private:
  std::optional<std::vector<Span>> Covered(uint32_t region, const AccessLog& log) {
    std::optional<std::vector<Span>> covered = log.Union();
    if (!covered) {
      journal_.NoteUntested("the accesses to " + launch_.regions[region].name +
                            " are too scattered to be checked for gaps");
    }
    return covered;
  }

  std::optional<Gap> GapIn(uint32_t region, const AccessLog& log) {
    const std::optional<std::vector<Span>> covered = Covered(region, log);
    return covered ? FindGap(*covered, static_cast<int64_t>(launch_.regions[region].bytes)) : std::nullopt;
  }

  // What a copy leaves out is a fault if no other copy moves it. Returns whether there is one.
  bool CheckDropped(uint32_t region, const AccessLog& dropped_log, const AccessLog& moved_log, const char* verb) {
    if (dropped_log.IsEmpty()) return false;
    const std::optional<std::vector<Span>> moved = Covered(region, moved_log);
    if (!moved) return false;
    for (const auto& [span, author] : dropped_log.Spans().value_or(std::vector<LoggedSpan>{})) {
      const auto cover = std::ranges::lower_bound(*moved, span.end, {}, &Span::end);
      if (cover != moved->end() && cover->begin <= span.begin) continue;
      journal_.Report({.kind = FindingKind::kKernelAlignment,
                       .rule = "length of a copy of " + journal_.PortOf(region),
                       .message = fmt::format("{} gives DataCopy a length that is no multiple of {} bytes. The "
                                              "hardware rounds it down, so {} are never {}",
                                              journal_.NameOf(author.moment.core), kBlockBytes,
                                              journal_.Describe(region, span), verb),
                       .stack = journal_.StackOf(author.site),
                       .region = region,
                       .span = span});
      return true;
    }
    return false;
  }

  // An operator that updates an input often gives the output another name, and its callers pass one tensor for both.
  bool StandsForUpdatedInput(const Region& output) const {
    for (uint32_t index = 0; index < launch_.regions.size(); ++index) {
      const Region& input = launch_.regions[index];
      if (input.role == RegionRole::kInput && !input.in_place && input.bytes == output.bytes &&
          !footprints_.Of(index).writes.IsEmpty()) {
        return true;
      }
    }
    return false;
  }

  bool WroteAnyOutput() const {
    for (uint32_t index = 0; index < launch_.regions.size(); ++index) {
      if (launch_.regions[index].role == RegionRole::kOutput && !footprints_.Of(index).writes.IsEmpty()) return true;
    }
    return false;
  }

  // Returns whether the output has a gap.
  bool CheckWritten(uint32_t region) {
    const AccessLog& writes = footprints_.Of(region).writes;
    if (writes.IsEmpty() && StandsForUpdatedInput(launch_.regions[region])) return false;
    const std::optional<Gap> gap = GapIn(region, writes);
    if (!gap) return false;
    if (!writes.IsEmpty()) {
      ReportGap(FindingKind::kKernelUnwritten, region, *gap, writes, "write", "unwritten");
    } else {
      // An attribute may switch one of several outputs off. A kernel that writes none of them has no such reason.
      journal_.Report({.kind = WroteAnyOutput() ? FindingKind::kKernelUntouched : FindingKind::kKernelUnwritten,
                       .rule = "all of " + journal_.PortOf(region),
                       .message = fmt::format("no core writes any of the {} bytes of {}", gap->total_bytes,
                                              launch_.regions[region].name),
                       .region = region,
                       .span = gap->first});
    }
    return true;
  }

  void CheckRead(uint32_t region) {
    const AccessLog& reads = footprints_.Of(region).reads;
    if (const auto gap = GapIn(region, reads))
      ReportGap(FindingKind::kKernelUnread, region, *gap, reads, "read", "unread");
  }

  void ReportGap(FindingKind kind, uint32_t region, const Gap& gap, const AccessLog& log, const char* verb,
                 const char* state) {
    const Author neighbour = NeighbourOf(gap.first, log);
    std::string message = fmt::format("no core {0}s {1}; the nearest {0} is {2}'s", verb,
                                      journal_.Describe(region, gap.first), journal_.NameOf(neighbour.moment.core));
    if (gap.total_bytes > gap.first.Size()) {
      message +=
          fmt::format(". In all, {} of its {} bytes stay {}", gap.total_bytes, launch_.regions[region].bytes, state);
    }
    journal_.Report({.kind = kind,
                     .rule = journal_.PortOf(region),
                     .message = std::move(message),
                     .stack = journal_.StackOf(neighbour.site),
                     .region = region,
                     .span = gap.first});
  }

  const Launch& launch_;
  const Footprints& footprints_;
  Journal& journal_;
};

}  // namespace

void CheckCoverage(const Launch& launch, const Footprints& footprints, Journal& journal) {
  CoverageCheck(launch, footprints, journal).Run();
}

}  // namespace tilecheck::device
