// Identities, tracked findings and what was not tested, as baselines, campaigns and `--json` show them.
#pragma once

#include "harness/files/json.h"
#include "tools/report/run_report.h"

namespace tilecheck {

Json IdentityToJson(const Identity& identity);
Identity IdentityFromJson(const JsonNode& node);

/// The keys of FindingToJson, and the operator, identity, standing and smallest case.
Json TrackedToJson(const TrackedFinding& tracked);

Json UntestedToJson(const Untested& untested);
Json UntestedToJson(const std::vector<Untested>& not_tested);
Untested UntestedFromJson(const JsonNode& node);

}  // namespace tilecheck
