#include "tools/campaign/slurm.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "harness/files/text_file.h"
#include "harness/isolation/subprocess.h"
#include "harness/model/error.h"
#include "harness/model/names.h"
#include "tools/campaign/job_array.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

constexpr size_t kAttempts = 2;
constexpr size_t kLogLinesShown = 8;

fs::path TasksFolder(const Store& store) { return fs::weakly_canonical(store.Folder()) / "slurm"; }

std::string TaskScript(std::vector<std::string> command, const fs::path& task, const std::string& request) {
  command.insert(command.end(), {"--out", task});
  std::ranges::transform(command, command.begin(), ShellQuote);
  return fmt::format(
      "echo \"job $SLURM_ARRAY_JOB_ID, task $SLURM_ARRAY_TASK_ID, on $SLURMD_NODENAME\"\n"
      "cd {} && exec {} --jobs \"${{SLURM_CPUS_PER_TASK:-1}}\" <<'REQUEST'\n{}\nREQUEST\n",
      ShellQuote(fs::current_path()), fmt::join(command, " "), request);
}

// Each task starts from a copy of its targets. The folder takes its name last, so it is whole or absent.
void PlanTasks(const std::vector<TargetState>& targets, const Store& store, const SlurmSettings& settings) {
  const fs::path draft = store.Folder() / "slurm.draft";
  fs::remove_all(draft);
  fs::create_directories(draft);
  std::map<fs::path, size_t> numbers;
  std::map<std::string, std::vector<const TargetState*>> tasks;
  for (const TargetState& target : targets) {
    if (!target.error.empty()) continue;
    const size_t number = numbers.try_emplace(target.spec.folder, numbers.size()).first->second;
    const std::string name = fmt::format("task-{}", settings.tasks == 0 ? number : number % settings.tasks);
    tasks[name].push_back(&target);
    TargetState copy = target;
    Store(draft / name).Save(copy);
  }
  for (const auto& [name, its_targets] : tasks) {
    Store(draft / name).WriteRun({settings.run, false});
    WriteFileAtomically(draft / name / "task.sh",
                        TaskScript(settings.command, TasksFolder(store) / name, settings.request(its_targets)));
    WriteFileAtomically(draft / name / "attempts", "");
  }
  fs::rename(draft, TasksFolder(store));
}

std::set<fs::path> Tasks(const fs::path& folder) {
  std::set<fs::path> tasks;
  for (const fs::path& task : fs::directory_iterator(folder)) {
    if (fs::exists(task / "task.sh")) tasks.insert(task);
  }
  return tasks;
}

// Attempts are counted on disk, a line each, so that the count outlives the coordinator.
std::vector<std::string> TakeAttempts(const fs::path& folder) {
  std::vector<std::string> names;
  for (const fs::path& task : Tasks(folder)) {
    const std::string attempts = ReadFile(task / "attempts");
    if (Store(task).ReadRun().finished || Split(attempts, '\n').size() >= kAttempts) continue;
    WriteFileAtomically(task / "attempts", attempts + "submitted\n");
    names.push_back(task.filename());
  }
  return names;
}

std::string LossOf(const fs::path& task) {
  std::vector<std::string> log = ReadSourceLines(task / "log");
  if (log.size() > kLogLinesShown) log.erase(log.begin(), log.end() - kLogLinesShown);
  return fmt::format("Slurm {} did not finish in {} attempts; {}", task.filename().string(), kAttempts,
                     log.empty() ? "it never started, or its node cannot see this folder"
                                 : fmt::format("its log ends:\n{}", fmt::join(log, "\n")));
}

// Safe to repeat: a task's copy is taken only if it is the later one.
void MergeTasks(std::vector<TargetState>& targets, const Store& store, bool gave_up) {
  for (const fs::path& task : Tasks(TasksFolder(store))) {
    const bool lost = gave_up && !Store(task).ReadRun().finished;
    for (TargetState& target : targets) {
      if (!fs::exists(task / "operators" / target.key)) continue;
      TargetState theirs = Store(task).Load(target);
      if (theirs.revision >= target.revision) target = std::move(theirs);
      if (lost) target.error = LossOf(task);
      store.Save(target);
    }
  }
  const fs::path logs = store.Folder() / "slurm-logs";
  fs::remove_all(logs);
  fs::rename(TasksFolder(store), logs);
  for (const fs::path& task : Tasks(logs)) {
    for (const TargetState& target : targets) fs::remove_all(task / "operators" / target.key);
  }
}

}  // namespace

bool HasUnmergedTasks(const Store& store) { return fs::exists(TasksFolder(store)); }

void RunOnSlurm(std::vector<TargetState>& targets, const Store& store, const SlurmSettings& settings) {
  const JobArrays arrays(TasksFolder(store), settings.sbatch_options);
  if (HasUnmergedTasks(store)) {
    settings.progress("taking over the tasks of the last run");
    arrays.Drain();
  } else {
    PlanTasks(targets, store, settings);
  }
  while (!Interrupted()) {
    const std::vector<std::string> tasks = TakeAttempts(TasksFolder(store));
    if (tasks.empty()) break;
    try {
      arrays.Submit(tasks);
    } catch (const InputError&) {
      arrays.Drain(true);
      MergeTasks(targets, store, false);
      throw;
    }
    settings.progress(fmt::format("submitted {} to Slurm", Counted(tasks.size(), "task")));
    arrays.Drain();
  }
  MergeTasks(targets, store, !Interrupted());
}

}  // namespace tilecheck
