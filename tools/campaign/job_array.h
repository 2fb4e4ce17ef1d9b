// Slurm's commands, for the job arrays that run in one folder.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace tilecheck {

/// Jobs are known by their working directory, so those of a coordinator that was killed at any moment are found again.
class JobArrays {
 public:
  /// Asks for the cluster's limits. Throws HarnessError if Slurm cannot be reached.
  JobArrays(std::filesystem::path folder, std::vector<std::string> sbatch_options);

  /// One array task for each of these subfolders, which runs its `task.sh` and appends to its `log`. Makes as many
  /// arrays as the cluster's limit on their size takes. Throws InputError with what `sbatch` said.
  void Submit(const std::vector<std::string>& tasks) const;

  /// Returns when no job is left in the queue, cancelling them all if `cancel` is set or once Interrupted().
  void Drain(bool cancel = false) const;

 private:
  std::vector<std::string> Queued() const;

  std::filesystem::path folder_;
  std::vector<std::string> sbatch_options_;
  size_t largest_array_ = 0;
};

}  // namespace tilecheck
