// Findings of one cause, which reports show and count as one.
#pragma once

#include <string>
#include <vector>

#include "tools/report/tracked_finding.h"

namespace tilecheck {

/// Equal for the findings of one cause. A finding that triage put in no group is a group of its own.
std::string GroupId(const TrackedFinding& tracked);

struct FindingGroup {
  TrackedFinding first{};                ///< The one to read. Its standing is the group's.
  std::vector<TrackedFinding> others{};  ///< The other places where the cause shows.
};

/// The groups come in the order of reports. A group fails the run if any finding in it does, and is new if any of those
/// is. Fixed findings are grouped among themselves.
std::vector<FindingGroup> GroupFindings(const std::vector<TrackedFinding>& findings);

/// Counts of groups.
struct GroupCounts {
  size_t new_groups = 0;
  size_t known = 0;
  size_t baselined = 0;  ///< Those of the known ones that a baseline holds.
  size_t fixed = 0;
  size_t not_gating = 0;

  size_t Gating() const { return new_groups + known; }
};

GroupCounts CountGroups(const std::vector<FindingGroup>& groups);

/// "1 new, 2 known, 0 fixed", or with a baseline "1 new, 2 known (1 baselined), 0 fixed".
std::string ToString(const GroupCounts& counts);

/// For a terminal: a line for each of the group's other places.
std::string FormatOtherPlaces(const FindingGroup& group);

}  // namespace tilecheck
