#include "fakers/device/machine/repeated_work.h"

#include <fmt/format.h>

#include <map>

namespace tilecheck::device {
namespace {

// All that one core writes of a region.
struct Share {
  Span hull;
  int64_t bytes = 0;
};

std::map<uint32_t, Share> SharesOf(const Footprint& footprint) {
  std::map<uint32_t, Share> shares;
  for (const auto& [span, author] : footprint.writes.Spans().value_or(std::vector<LoggedSpan>{})) {
    Share& share = shares.try_emplace(author.moment.core, Share{span}).first->second;
    share.hull = {std::min(share.hull.begin, span.begin), std::max(share.hull.end, span.end)};
    share.bytes += span.Size();
  }
  return shares;
}

void CheckRegion(uint32_t region, const std::vector<Conflict>& conflicts, const Footprint& footprint,
                 Journal& journal) {
  struct Meeting {
    int64_t bytes = 0;
    uint32_t site = 0;  // Of the first core.
  };
  std::map<std::pair<uint32_t, uint32_t>, Meeting> meetings;
  for (const Conflict& conflict : conflicts) {
    if (conflict.region != region || !conflict.other_writes) continue;
    for (const auto& [one, other] :
         {std::pair(conflict.writer, conflict.other), std::pair(conflict.other, conflict.writer)}) {
      Meeting& meeting = meetings[{one.moment.core, other.moment.core}];
      meeting = {meeting.bytes + conflict.span.Size(), one.site};
    }
  }
  if (meetings.empty()) return;
  std::map<uint32_t, Share> shares = SharesOf(footprint);
  std::map<uint32_t, uint32_t> first_repeated;  // For a core, the first other one whose whole share it writes too.
  for (const auto& [cores, meeting] : meetings) {
    const auto [core, other] = cores;
    if (shares[other].bytes == 0 || meeting.bytes < shares[other].bytes) continue;
    const uint32_t first = first_repeated.try_emplace(core, other).first->second;
    if (shares[first].hull.Meets(shares[other].hull)) continue;
    return journal.Report(
        {.kind = FindingKind::kKernelOverlap,
         .rule = journal.PortOf(region),
         .message = fmt::format("{} writes {}, and so does all the work of {} once more", journal.NameOf(core),
                                journal.Describe(region, shares[core].hull), journal.NameOfPair(first, other)),
         .stack = journal.StackOf(meeting.site),
         .region = region,
         .span = shares[core].hull});
  }
}

}  // namespace

void CheckRepeatedWork(const Launch& launch, const std::vector<Conflict>& conflicts, const Footprints& footprints,
                       Journal& journal) {
  for (uint32_t region = 0; region < launch.regions.size(); ++region) {
    if (launch.regions[region].role == RegionRole::kOutput &&
        journal.Wants(FindingKind::kKernelOverlap, journal.PortOf(region)))
      CheckRegion(region, conflicts, footprints.Of(region), journal);
  }
}

}  // namespace tilecheck::device
