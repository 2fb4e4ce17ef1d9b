#include "tools/report/finding_groups.h"

#include <fmt/format.h>

#include <map>

#include "tools/report/text.h"

namespace tilecheck {

std::string GroupId(const TrackedFinding& tracked) {
  return tracked.finding.group.empty() ? tracked.identity.Id() : tracked.finding.group;
}

std::vector<FindingGroup> GroupFindings(const std::vector<TrackedFinding>& findings) {
  std::vector<FindingGroup> groups;
  std::map<std::tuple<std::string, std::string, std::string, bool>, size_t> positions;
  for (const TrackedFinding& one : findings) {
    const auto [position, is_first] = positions.try_emplace(
        {one.folder, one.identity.op, GroupId(one), one.standing == Standing::kFixed}, groups.size());
    if (is_first) {
      groups.push_back({one});
    } else {
      groups[position->second].others.push_back(one);
    }
  }
  return groups;
}

GroupCounts CountGroups(const std::vector<FindingGroup>& groups) {
  GroupCounts counts;
  for (const FindingGroup& group : groups) {
    if (!group.first.finding.Gates()) {
      ++counts.not_gating;
      continue;
    }
    switch (group.first.standing) {
      case Standing::kNew: ++counts.new_groups; break;
      case Standing::kKnown: ++counts.known; break;
      case Standing::kFixed: ++counts.fixed; break;
    }
  }
  return counts;
}

std::string ToString(const GroupCounts& counts) {
  return fmt::format("{} new, {} known, {} fixed", counts.new_groups, counts.known, counts.fixed);
}

std::string FormatOtherPlaces(const FindingGroup& group) {
  std::string text;
  for (const TrackedFinding& other : group.others) {
    text += fmt::format("  same cause: {} at {}{}\n", other.identity.kind, ShortPath(other.finding.location),
                        other.finding.trail.empty() ? "" : " via " + ShortPath(other.finding.trail[0]));
  }
  return text;
}

}  // namespace tilecheck
