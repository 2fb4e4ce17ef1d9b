// A finding together with the calls that cause it.
#pragma once

#include <vector>

#include "harness/model/case.h"
#include "harness/model/finding.h"

namespace tilecheck {

struct Reproducer {
  Finding finding{};
  /// Run in order in one process; the last shows the finding. Only a state leak needs more than one.
  std::vector<Case> cases{};

  TILECHECK_FIELDS(finding, cases)
};

}  // namespace tilecheck
