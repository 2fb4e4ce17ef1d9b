#include "tools/app/gate_run.h"

#include <set>

namespace tilecheck {

void GateRun::Add(GateTest test, const PlatformProfile& chip, std::vector<TrackedFinding> findings) {
  test.profile = chip.name;
  chips.emplace(chip.name, chip);
  std::set<std::pair<std::string, bool>> listed;
  for (TrackedFinding& tracked : findings) {
    const Finding& finding = tracked.finding;
    if (!listed.emplace(finding.Signature(), finding.Gates()).second) continue;
    test.findings.push_back(finding);
    found.push_back({std::move(tracked), result.tests.size()});
  }
  result.tests.push_back(std::move(test));
}

}  // namespace tilecheck
