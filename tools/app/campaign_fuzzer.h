// What a campaign's child processes do with a target.
#pragma once

#include "tools/app/session/backend.h"
#include "tools/campaign/campaign.h"

namespace tilecheck {

/// Counting lines takes a second build of each operator.
enum class Lines : uint8_t { kCounted, kNotCounted };

/// Builds and fuzzes each target as its spec says, and measures the plans and lines of each slice's corpus.
/// It borrows the backend.
Fuzzer CampaignFuzzer(Lines lines, Backend& backend);

}  // namespace tilecheck
