// Finds, when a launch is over, the bytes of global memory that two cores use with nothing to order them.
#pragma once

#include <vector>

#include "fakers/device/machine/core_clocks.h"
#include "fakers/device/machine/footprints.h"
#include "fakers/device/machine/journal.h"

namespace tilecheck::device {

/// One core writes bytes that another reads or writes. Whether that does harm depends on what the bytes hold, and on
/// what becomes of them. Contests (contests.h) finds that out.
struct Conflict {
  uint32_t region = 0;
  Span span{};
  Author writer{};
  Author other{};
  bool other_writes = false;
};

/// Takes a conflict whose accesses are in no order. It reports one that is harmful whatever the bytes hold, and adds
/// any other to `conflicts`.
void NoteConflict(const Conflict& conflict, Journal& journal, std::vector<Conflict>& conflicts);

/// Notes the conflicts in all regions but those whose order is checked as the run goes (last_users.h).
void CheckCoreOrder(const Launch& launch, const Footprints& footprints, const CoreClocks& clocks, Journal& journal,
                    std::vector<Conflict>& conflicts);

}  // namespace tilecheck::device
