// A campaign as Slurm job arrays. Each task is a local campaign over some of the operators, in a folder of its own.
#pragma once

#include <string>
#include <vector>

#include "tools/campaign/campaign.h"

namespace tilecheck {

struct SlurmSettings {
  uint64_t run = 1;
  size_t tasks = 0;  ///< 0 for one per operator.
  /// Gives the one line of text that tells `command` what to run, for a task with these targets.
  std::function<std::string(const std::vector<const TargetState*>&)> request{};
  /// Runs a local campaign on the request at its standard input, once `--out` and `--jobs` are added.
  std::vector<std::string> command{};
  std::vector<std::string> sbatch_options{};
  ProgressListener progress{};
};

/// Whether a coordinator was killed before it had merged its tasks.
bool HasUnmergedTasks(const Store& store);

/// Submits the tasks, or takes over those of a killed coordinator, waits, and merges what they saved. A task that does
/// not finish is submitted once more, and then becomes the error of its targets. Once Interrupted(), it cancels the
/// tasks and merges. Throws InputError if `sbatch` refuses the job, and HarnessError if Slurm cannot be reached.
void RunOnSlurm(std::vector<TargetState>& targets, const Store& store, const SlurmSettings& settings);

}  // namespace tilecheck
