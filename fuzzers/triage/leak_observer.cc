#include "fuzzers/triage/leak_observer.h"

#include "harness/checks/state_leak.h"

namespace tilecheck {

Outcome LeakObserver::Observe(const Case& bound_case, const Effort& effort) {
  Outcome outcome = observer_.Observe(bound_case, effort);
  if (outcome.status >= Status::kCrashed) return outcome;
  std::vector<Case> calls = leak_.cases;
  calls.at(position_) = bound_case;
  const std::optional<Finding> again = CheckStateLeak(Host(), calls);
  if (again && again->severity == leak_.finding.severity) outcome.findings.push_back(leak_.finding);
  return outcome;
}

}  // namespace tilecheck
