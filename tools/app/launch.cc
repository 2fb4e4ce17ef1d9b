#include "tools/app/launch.h"

#include "tools/app/examine_cases.h"

namespace tilecheck {

std::vector<Launch> PlanLaunches(TestSubject& op, Support support) {
  std::vector<Launch> launches;
  for (const PlannedCase& planned : PlanAllCases(op)) {
    const Case& bound = planned.bound;
    const Outcome outcome = RunOnce(op, planned);
    Launch launch{planned, ChooseEngine(bound, outcome, support), std::nullopt, WhyNoFallback(bound, outcome)};
    if (launch.why_no_plan.empty())
      launch.plan = FallbackPlan(bound, outcome.outputs, op.Open(*planned.profile).signature, launches.size());
    launches.push_back(std::move(launch));
  }
  return launches;
}

}  // namespace tilecheck
