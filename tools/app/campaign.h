// The use case `campaign`: many operators and chips within one time budget, here or on Slurm.
#pragma once

#include <string>
#include <vector>

#include "tools/app/campaign_task.h"

namespace tilecheck {

struct CampaignRequest {
  RunSpec spec{};  ///< For every operator; it names no folder.
  std::vector<std::string> paths{};
  std::vector<std::string> excluded{};
  std::filesystem::path out{};
  std::filesystem::path baseline{};
  Seconds time{};
  Lines lines = Lines::kCounted;
  bool slurm = false;
  std::vector<std::string> sbatch{};
  std::vector<std::string> task_command{};  ///< The program and arguments that call RunCampaignTask on a node.
};

/// Fuzzes, and writes the state and the reports to `out`. If the report says that it was interrupted, the same request
/// resumes the run. Throws InputError for a request that makes no sense, and HarnessError if `out` is in use.
RunReport RunCampaign(const CampaignRequest& request, Backend& backend);

/// As RunCampaign, for one Slurm task's share of it.
RunReport RunCampaignTask(const CampaignTask& task, const std::filesystem::path& out, uint64_t jobs, Backend& backend);

}  // namespace tilecheck
