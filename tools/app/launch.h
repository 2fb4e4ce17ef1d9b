// The use case `launch`: each case's engine, and the plan that AICPU would be given.
#pragma once

#include <optional>
#include <vector>

#include "harness/aicpu/engine.h"
#include "harness/aicpu/launch_plan.h"
#include "tools/app/session/planned_case.h"

namespace tilecheck {

struct Launch {
  PlannedCase planned;
  EngineChoice choice;
  std::optional<LaunchPlan> plan;
  std::string why_no_plan;
};

std::vector<Launch> PlanLaunches(TestSubject& op, Support support);

}  // namespace tilecheck
