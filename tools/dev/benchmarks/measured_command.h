// Runs `tilecheck` as a user would, and takes its time and memory.
#pragma once

#include <functional>

#include "harness/files/scratch_folder.h"
#include "harness/isolation/subprocess.h"

namespace tilecheck {

struct Measurement {
  double seconds = 0;
  double peak_mib = 0;  ///< Resident, of the largest process.
  std::string out{};
};

/// Calls `meanwhile`, if given, once a second with the command's process. Throws HarnessError, with the command's
/// standard error, if its status is neither 0 nor 1.
Measurement MeasureCommand(const Command& command, const std::function<void(pid_t)>& meanwhile = {});

/// The command, with its build cache in `scratch`.
Command TilecheckCommand(std::vector<std::string> arguments, const ScratchFolder& scratch);

/// The resident memory of the largest of a process and its descendants.
double LargestResidentMib(pid_t process);

}  // namespace tilecheck
