// `tilecheck campaign`: many operators and chips within one time budget, here or on Slurm.
#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "harness/files/text_file.h"
#include "tools/campaign/results.h"
#include "tools/campaign/slurm.h"
#include "tools/cli/campaign_fuzzer.h"
#include "tools/cli/track_findings.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

struct CampaignOptions {
  std::vector<std::string> paths;
  std::vector<std::string> excluded;
  std::string out;
  std::string baseline;
  double seconds = 0;
  uint64_t seed = 0;
  bool no_coverage = false;
  bool slurm = false;
  std::vector<std::string> sbatch;
  CommonOptions common;
};

struct Targets {
  std::vector<TargetState> states;
  std::vector<Baseline> baselines;  ///< The entries of each.
};

Targets ListTargets(const CampaignOptions& options) {
  const Baseline baseline = options.baseline.empty() ? Baseline() : ReadBaseline(options.baseline);
  Targets targets;
  std::map<std::string, fs::path> owners;
  for (const fs::path& folder : OperatorsUnder(options.paths, options.excluded)) {
    const OperatorSession session(folder, options.common);
    const std::string relative = BaselineFolder(folder, session.Folder().root);
    const std::string home = fmt::format("{}-{}", SafeFileName(session.OpType()), ContentHash(relative).substr(0, 6));
    if (const auto [owner, fresh] = owners.emplace(home, folder); !fresh) {
      throw InputError(fmt::format("{} and {} are the same operator in two checkouts; give each its own --out",
                                   owner->second.string(), folder.string()));
    }
    TargetState target{.op = session.OpType(), .folder = folder, .with = session.With()};
    std::vector<PlatformProfile> profiles(1);
    try {
      profiles = session.AllProfiles();
    } catch (const InputError& error) {
      target.error = error.what();
    }
    for (const PlatformProfile& profile : profiles) {
      target.key = fmt::format("{}/{}", home, SafeFileName(profile.name));
      target.profile = profile;
      targets.states.push_back(target);
      targets.baselines.push_back(EntriesFor(baseline, relative, target.op));
    }
  }
  return targets;
}

// A record lock, which children do not inherit and which works on NFS.
Descriptor LockFolder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw InputError(fmt::format("--out {}: {}", folder.string(), error.message()));
  const fs::path path = folder / ".lock";
  Descriptor lock(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666), path.c_str());
  if (lockf(lock.Get(), F_TLOCK, 0) == 0) return lock;
  throw HarnessError(errno == EAGAIN || errno == EACCES
                         ? fmt::format("{}: another campaign is running in this folder", folder.string())
                         : fmt::format("{}: cannot lock: {}", path.string(), std::strerror(errno)));
}

std::vector<std::string> TaskCommand(const CampaignOptions& options) {
  const CommonOptions& common = options.common;
  std::vector<std::string> command = {fs::read_symlink("/proc/self/exe"),
                                      "campaign",
                                      fmt::format("--time={}", options.seconds),
                                      fmt::format("--seed={}", options.seed),
                                      fmt::format("--timeout={}", common.timeout_seconds),
                                      fmt::format("--memory={}", common.memory_mib)};
  if (!common.profile.empty()) command.push_back("--profile=" + common.profile);
  if (!common.op_type.empty()) command.push_back("--op-type=" + common.op_type);
  if (options.no_coverage) command.emplace_back("--no-coverage");
  if (common.show_output) command.emplace_back("--show-output");
  for (const std::string& tree : common.with) command.push_back("--with=" + tree);
  return command;
}

void FuzzTargets(std::vector<TargetState>& targets, const Store& store, const CampaignOptions& options, uint64_t run) {
  const auto progress = [](const std::string& line) { fmt::print(stderr, "{}\n", line); };
  if (options.slurm)
    return RunOnSlurm(targets, store, {run, options.common.jobs, TaskCommand(options), options.sbatch, progress});
  const size_t jobs = JobCount(options.common.jobs);
  CommonOptions each = options.common;
  each.jobs = std::max<size_t>(jobs / targets.size(), 1);
  RunLocally(targets, store, CampaignFuzzer(each, options.no_coverage ? Lines::kNotCounted : Lines::kCounted),
             {run, Seconds(options.seconds), jobs, options.seed, progress});
}

ExitStatus WriteReports(const Targets& targets, const Store& store, const CampaignOptions& options, uint64_t run) {
  std::vector<TargetResult> judged;
  judged.reserve(targets.states.size());
  for (size_t i = 0; i < targets.states.size(); ++i)
    judged.push_back(JudgeTarget(targets.states[i], targets.baselines[i], run));
  const CampaignResults results = Summarise(std::move(judged), run, ReportRoot(targets.states[0].folder));
  WriteFileAtomically(store.Folder() / "report.html", FormatCampaignHtml(results));
  WriteFileAtomically(store.Folder() / "junit.xml", FormatJunit(ToJunit(results)));
  WriteFileAtomically(store.Folder() / "findings.sarif", FormatSarif(results.summary));
  WriteFileAtomically(store.Folder() / "summary.md", FormatMarkdown(results.summary));
  fmt::print("{}", options.common.json
                       ? FormatCampaignJson(results)
                       : FormatCampaignText(results) + ShortPath(store.Folder() / "report.html") + "\n");
  if (std::ranges::any_of(results.targets, [](const TargetResult& one) { return !one.error.empty(); }))
    return ExitStatus::kIncomplete;
  return results.targets[0].status == TargetResult::Status::kClean ? ExitStatus::kClean : ExitStatus::kFailed;
}

ExitStatus Campaign(const CampaignOptions& options) {
  if (!(options.seconds > 0 && options.seconds <= kLongestBudget.count()))
    throw InputError("--time: expected more than 0 and at most 100000000 seconds");
  if (!options.slurm && !options.sbatch.empty()) throw InputError("--sbatch needs --slurm");
  for (const std::string& option : options.sbatch) {
    if (!option.starts_with('-') || option.starts_with("--array") || option.starts_with("--chdir")) {
      throw InputError(fmt::format(
          "--sbatch {}: expected one option with its value, such as --sbatch=--partition=cpu; tilecheck sets --array "
          "and --chdir itself",
          option));
    }
  }
  Targets targets = ListTargets(options);
  const Store store(options.out);
  const Descriptor lock = LockFolder(store.Folder());
  if (!options.slurm && HasUnmergedTasks(store))
    throw InputError(options.out + " holds Slurm tasks that are not merged yet; run again with --slurm to finish them");
  const RunRecord last = store.ReadRun();
  const uint64_t run = last.run + (last.finished ? 1 : 0);
  for (TargetState& target : targets.states) {
    if (!target.error.empty()) continue;
    target = store.Load(target);
    target.BeginRun(run);
  }
  if (!last.finished) fmt::print(stderr, "resuming run {}\n", run);
  store.WriteRun({run, false});
  CatchInterrupts();
  FuzzTargets(targets.states, store, options, run);
  const ExitStatus status = WriteReports(targets, store, options, run);
  if (Interrupted())
    throw HarnessError("interrupted; the results so far are saved, and the same command resumes the run");
  store.WriteRun({run, true});
  return status;
}

const SubcommandRegistration kCampaign([] {
  auto options = std::make_shared<CampaignOptions>();
  return Subcommand{
      "campaign", "Fuzz many operators and chips, keeping corpora and findings from run to run",
      "  tilecheck campaign cases --time 60 --out nightly\n"
      "  tilecheck campaign ops --time 3600 --out /shared/nightly --slurm --sbatch=--partition=cpu",
      options->common.After(
          {{"PATH", "An operator's folder, or a tree that holds many", &options->paths, true},
           {"--time", "How long to fuzz, after building; with --slurm, for each task", &options->seconds, true,
            "SECONDS"},
           {"--out", "Folder for the reports, corpora and findings, which the next run builds on", &options->out, true,
            "DIR"},
           {"--exclude", "Leave out the operators in this folder", &options->excluded, false, "DIR"},
           {"--baseline", "The gate's known findings, which do not fail the campaign", &options->baseline, false,
            "FILE"},
           {"--seed", "Varies the random choices, which also differ from run to run", &options->seed, false, "N"},
           {"--no-coverage", "Do not count lines, which takes a second build of each operator", &options->no_coverage},
           {"--slurm", "Run as a Slurm job array of --jobs tasks (default: one per operator)", &options->slurm},
           {"--sbatch", "One option for sbatch, such as --sbatch=--mem=4G", &options->sbatch, false, "OPTION"}}),
      [options] { return Campaign(*options); }};
});

}  // namespace
}  // namespace tilecheck
