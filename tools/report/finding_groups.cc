#include "tools/report/finding_groups.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "tools/report/finding_words.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

bool MattersMoreToTheGate(const TrackedFinding& one, const TrackedFinding& other) {
  const auto order = [](const TrackedFinding& it) {
    return std::tuple(!it.Fails(), it.finding.judgement.effect, it.standing);
  };
  return order(one) < order(other);
}

}  // namespace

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
      continue;
    }
    FindingGroup& group = groups[position->second];
    group.others.push_back(one);
    if (MattersMoreToTheGate(one, group.first)) std::swap(group.first, group.others.back());
  }
  std::ranges::sort(groups, IsReportedBefore, &FindingGroup::first);
  return groups;
}

GroupCounts CountGroups(const std::vector<FindingGroup>& groups) {
  GroupCounts counts;
  for (const FindingGroup& group : groups) {
    if (!group.first.finding.Gates()) {
      ++counts.not_gating;
      continue;
    }
    if (group.first.excused) ++counts.baselined;
    switch (group.first.standing) {
      case Standing::kNew: ++counts.new_groups; break;
      case Standing::kKnown: ++counts.known; break;
      case Standing::kFixed: ++counts.fixed; break;
    }
  }
  return counts;
}

std::string ToString(const GroupCounts& counts) {
  return fmt::format("{} new, {} known{}, {} fixed", counts.new_groups, counts.known,
                     counts.baselined == 0 ? "" : fmt::format(" ({} baselined)", counts.baselined), counts.fixed);
}

std::string FormatOtherPlaces(const FindingGroup& group) {
  std::string text;
  for (const TrackedFinding& other : group.others) {
    const std::vector<std::string> callers = CallersOf(other.finding);
    text += fmt::format("  same cause: {} at {}{}{}\n", other.identity.kind, ShortPath(other.finding.location),
                        callers.empty() ? "" : " via " + ShortPath(callers[0]), other.excused ? " (baselined)" : "");
  }
  return text;
}

}  // namespace tilecheck
