// Outcomes and findings as `--json` and the stored files show them.
#pragma once

#include "harness/files/json.h"
#include "harness/model/outcome.h"

namespace tilecheck {

/// Every output of the plan, and its tiling data by name under "fields".
Json PlanToJson(const Plan& plan);

/// One entry of `run --json`.
Json OutcomeToJson(const std::string& name, const std::string& profile, const Outcome& outcome);

Json FindingToJson(const Finding& finding);
Finding FindingFromJson(const JsonNode& node);

}  // namespace tilecheck
