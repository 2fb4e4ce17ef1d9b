// What a campaign's child processes do with a target.
#pragma once

#include "tools/campaign/campaign.h"
#include "tools/cli/command.h"

namespace tilecheck {

/// Builds and fuzzes with these options, and measures the lines and plans of each slice's corpus.
Fuzzer CampaignFuzzer(const CommonOptions& options);

}  // namespace tilecheck
