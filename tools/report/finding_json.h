// Identities and tracked findings as baselines, campaigns and `--json` show them.
#pragma once

#include "harness/files/json.h"
#include "tools/report/tracked_finding.h"

namespace tilecheck {

Json IdentityToJson(const Identity& identity);
Identity IdentityFromJson(const JsonNode& node);

/// The keys of FindingToJson, and the operator, identity, standing and smallest case.
Json TrackedToJson(const TrackedFinding& tracked);

}  // namespace tilecheck
