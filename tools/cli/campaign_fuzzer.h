// What a campaign's child processes do with a target.
#pragma once

#include "tools/campaign/campaign.h"
#include "tools/cli/command.h"

namespace tilecheck {

/// Counting lines takes a second build of each operator.
enum class Lines : uint8_t { kCounted, kNotCounted };

/// Builds and fuzzes with these options, and measures the plans and lines of each slice's corpus.
Fuzzer CampaignFuzzer(const CommonOptions& options, Lines lines);

}  // namespace tilecheck
