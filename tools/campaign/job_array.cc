#include "tools/campaign/job_array.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <thread>

#include "harness/files/text_file.h"
#include "harness/isolation/subprocess.h"
#include "harness/model/error.h"
#include "harness/model/names.h"
#include "tools/campaign/child_pool.h"

namespace tilecheck {
namespace {

constexpr const char* kScript = "#!/bin/sh\nshift \"$SLURM_ARRAY_TASK_ID\"\nexec sh \"$1/task.sh\" >>\"$1/log\" 2>&1\n";
constexpr Seconds kLongestPause{15};
constexpr int kTries = 4;

void Pause(Seconds time, bool interruptible) {
  constexpr Seconds kStep{0.1};
  for (; time > Seconds(0) && !(interruptible && Interrupted()); time -= kStep) std::this_thread::sleep_for(kStep);
}

// Slurm's commands take options from variables that are named after them. The user's SQUEUE_STATES or SCANCEL_PARTITION
// would hide our own jobs, and SBATCH_WAIT would keep us from watching them. The other variables of sbatch, such as
// SBATCH_ACCOUNT, say where and how the user's jobs run, and so they stay.
Command SlurmCommand(std::vector<std::string> arguments) {
  std::vector<std::string> inherited;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string name(*entry, std::strcspn(*entry, "="));
    const bool changes_command = name.starts_with("SQUEUE_") || name.starts_with("SCANCEL_") ||
                                 name.starts_with("SCONTROL_") || name == "SBATCH_WAIT";
    if (!changes_command) inherited.push_back(name);
  }
  return {.arguments = std::move(arguments), .inherited = std::move(inherited)};
}

// A busy controller drops requests now and then.
std::string Ask(const std::vector<std::string>& arguments) {
  for (int tries = 1;; ++tries) {
    const CommandResult result = RunCommand(SlurmCommand(arguments));
    if (result.termination.Succeeded()) return result.out;
    if (tries == kTries)
      throw HarnessError(fmt::format("{} {}: {}", arguments[0], result.termination.ToString(), Trim(result.err)));
    Pause(Seconds(tries), true);
  }
}

size_t Setting(const std::string& configuration, const std::string& name) {
  const size_t start = configuration.find(name);
  if (start == std::string::npos) return SIZE_MAX;
  return std::strtoull(configuration.c_str() + configuration.find('=', start) + 1, nullptr, 10);
}

}  // namespace

JobArrays::JobArrays(std::filesystem::path folder, std::vector<std::string> sbatch_options)
    : folder_(std::move(folder)), sbatch_options_(std::move(sbatch_options)) {
  const std::string configuration = Ask({"scontrol", "show", "config"});
  largest_array_ = std::min(Setting(configuration, "MaxArraySize"), Setting(configuration, "max_array_tasks"));
  if (largest_array_ == 0) throw HarnessError("this cluster allows no job arrays: its MaxArraySize is 0");
}

void JobArrays::Submit(const std::vector<std::string>& tasks) const {
  WriteFileIfChanged(folder_ / "array.sh", kScript);
  for (size_t first = 0; first < tasks.size();) {
    const size_t count = std::min(largest_array_, tasks.size() - first);
    // The user's options override those before them. A requeued task could start after its folder was merged.
    std::vector<std::string> arguments = {"sbatch", "--job-name=tilecheck"};
    arguments.insert(arguments.end(), sbatch_options_.begin(), sbatch_options_.end());
    arguments.insert(arguments.end(), {"--no-requeue", "--chdir=" + folder_.string(),
                                       fmt::format("--array=0-{}", count - 1), folder_ / "array.sh"});
    for (const size_t end = first + count; first < end; ++first) arguments.push_back(tasks[first]);
    const CommandResult result = RunCommand(SlurmCommand(arguments));
    if (!result.termination.Succeeded()) throw InputError(fmt::format("sbatch refused the job: {}", Trim(result.err)));
  }
}

std::vector<std::string> JobArrays::Queued() const {
  std::vector<std::string> jobs;
  for (const std::string& line : Split(Ask({"squeue", "--me", "--all", "--noheader", "--format=%F %Z"}), '\n')) {
    const size_t space = line.find(' ');
    if (line.substr(space + 1) == folder_.string()) jobs.push_back(line.substr(0, space));
  }
  return jobs;
}

void JobArrays::Drain(bool cancel) const {
  bool cancelled = false;
  for (Seconds pause(0.2);; pause = std::min(pause * 1.1, kLongestPause)) {
    std::vector<std::string> jobs = Queued();
    if (jobs.empty()) return;
    if ((cancel || Interrupted()) && !cancelled) {
      jobs.insert(jobs.begin(), {"scancel", "--quiet"});
      Ask(jobs);
      cancelled = true;
      pause = Seconds(0.2);
    }
    Pause(pause, !cancelled);
  }
}

}  // namespace tilecheck
