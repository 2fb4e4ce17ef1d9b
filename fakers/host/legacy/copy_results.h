// What the graph runtime makes of a legacy function's results.
#pragma once

#include "fakers/host/legacy/run_info.h"
#include "harness/model/outcome.h"

namespace tilecheck {

/// Fills a fresh `outcome.plan` with what would be launched, and adds a finding for each thing that the runtime drops
/// on the way while still reporting success.
void CopyResults(const optiling::OpRunInfoV2& run_info, uint64_t capacity_bytes, Outcome& outcome);

}  // namespace tilecheck
