// What a campaign hands to a Slurm task: the same values that a campaign on this machine works from.
#pragma once

#include <string>
#include <vector>

#include "tools/app/campaign_fuzzer.h"

namespace tilecheck {

struct CampaignTask {
  std::vector<RunSpec> operators{};
  Seconds time{};
  Lines lines = Lines::kCounted;
  std::filesystem::path baseline{};  ///< Empty if there is none.
};

/// One line of JSON.
std::string FormatCampaignTask(const CampaignTask& task);

/// Throws InputError that names the key.
CampaignTask ParseCampaignTask(std::string_view text);

}  // namespace tilecheck
