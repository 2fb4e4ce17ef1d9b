#include "tools/app/campaign.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "harness/files/folder_lock.h"
#include "harness/files/text_file.h"
#include "tools/app/fuzz.h"
#include "tools/app/selection.h"
#include "tools/app/tracking.h"
#include "tools/campaign/results.h"
#include "tools/campaign/slurm.h"
#include "tools/report/page/page.h"
#include "tools/report/phrases.h"
#include "tools/report/renderers.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

void RequireSense(const CampaignRequest& request) {
  if (!(request.time.count() > 0 && request.time <= kLongestBudget))
    throw InputError("--time: expected more than 0 and at most 100000000 seconds");
  if (!request.slurm && !request.sbatch.empty()) throw InputError("--sbatch needs --slurm");
  for (const std::string& option : request.sbatch) {
    if (!option.starts_with('-') || option.starts_with("--array") || option.starts_with("--chdir")) {
      throw InputError(fmt::format(
          "--sbatch {}: expected one option with its value, such as --sbatch=--partition=cpu; tilecheck sets --array "
          "and --chdir itself",
          option));
    }
  }
}

struct Targets {
  std::vector<TargetState> states{};
  std::set<std::string> on_named_chips{};  ///< The keys of those whose chip the user named.
};

// A target for each chip of each operator. One whose chips cannot be told has a single target, with the error.
Targets ListTargets(const std::vector<RunSpec>& operators, const fs::path& baseline_file, Backend& backend,
                    RunReport& report) {
  const Baseline baseline = baseline_file.empty() ? Baseline() : ReadBaseline(baseline_file);
  Targets targets;
  std::map<std::string, fs::path> owners;
  for (const RunSpec& spec : operators) {
    const TestSubject op(spec, backend);
    const std::string relative = BaselineFolder(op.Folder().path, op.Folder().root);
    const std::string home = fmt::format("{}-{}", SafeFileName(op.Type()), ContentHash(relative).substr(0, 6));
    if (const auto [owner, is_first] = owners.emplace(home, spec.folder); !is_first) {
      throw InputError(fmt::format("{} and {} are the same operator in two checkouts; give each its own --out",
                                   owner->second.string(), spec.folder));
    }
    TargetState target{.op = op.Type(),
                       .spec = op.Spec(),
                       .baseline = EntriesFor(baseline, relative, op.Type()),
                       .gate = op.Files().Gate()};
    ChipChoice choice{.chips = {PlatformProfile{}}};
    try {
      choice = op.Chips();
    } catch (const InputError& error) {
      target.error = error.what();
    }
    for (const PassedOverChip& chip : choice.passed_over)
      report.not_tested.push_back({Untested::What::kChip, chip.name, chip.reason, false, target.op});
    for (const PlatformProfile& chip : choice.chips) {
      target.key = fmt::format("{}/{}", home, SafeFileName(chip.name));
      target.profile = chip;
      targets.states.push_back(target);
      if (choice.named_by_user) targets.on_named_chips.insert(target.key);
    }
  }
  return targets;
}

void FuzzTargets(std::vector<TargetState>& targets, const Store& store, const CampaignRequest& request, uint64_t run,
                 Backend& backend) {
  const auto progress = [&](const std::string& line) { backend.Tell(line); };
  if (request.slurm) {
    const auto task_request = [&](const std::vector<const TargetState*>& share) {
      CampaignTask task{.time = request.time, .lines = request.lines, .baseline = request.baseline};
      for (const TargetState* target : share) {
        if (task.operators.empty() || task.operators.back() != target->spec) task.operators.push_back(target->spec);
      }
      return FormatCampaignTask(task);
    };
    return RunOnSlurm(targets, store,
                      {run, request.spec.jobs, task_request, request.task_command, request.sbatch, progress});
  }
  const size_t jobs = JobCount(request.spec.jobs);
  for (TargetState& target : targets) target.spec.jobs = std::max<size_t>(jobs / targets.size(), 1);
  RunLocally(targets, store, CampaignFuzzer(request.lines, backend),
             {run, request.time, jobs, request.spec.seed.value_or(0), progress,
              [&](const std::string& line) { backend.ShowHeadway(line); }});
}

// An OpDef often names a chip for which the repository holds no tiling. That is no error if another chip has some.
bool IsOnlyListed(const TargetState& target, const Targets& targets) {
  if (!target.has_no_tiling || targets.on_named_chips.contains(target.key)) return false;
  return target.spec.further_type || std::ranges::any_of(targets.states, [&](const TargetState& other) {
           return other.spec == target.spec && !other.has_no_tiling;
         });
}

void ListResults(const Targets& targets, RunReport& report) {
  for (const TargetState& target : targets.states) {
    if (IsOnlyListed(target, targets)) {
      report.not_tested.push_back({Untested::What::kChip, target.profile.name, target.error, false, target.op});
    } else {
      report.operators.push_back(ResultOfTarget(target, report.run));
    }
  }
  std::ranges::sort(report.operators, {},
                    [](const OperatorResult& one) { return std::tuple(StatusAsTarget(one), one.title, one.folder); });
}

void WriteReports(const RunReport& report, const fs::path& out) {
  WriteFileAtomically(out / "report.html", FormatHtml(report, out));
  WriteFileAtomically(out / "junit.xml", FormatReportJunit(report));
  WriteFileAtomically(out / "findings.sarif", FormatSarif(report));
  WriteFileAtomically(out / "summary.md", FormatMarkdown(report));
}

std::unique_ptr<FolderLock> LockOutFolder(const fs::path& out) {
  PrepareOutFolder(out);
  try {
    return std::make_unique<FolderLock>(out, FolderLock::Use::kWholeRun);
  } catch (const FolderInUse&) {
    throw HarnessError(fmt::format("{}: another campaign is running in this folder", out.string()));
  }
}

RunReport RunOn(const std::vector<RunSpec>& operators, std::vector<Untested> not_tested, const CampaignRequest& request,
                Backend& backend) {
  RunReport report = BeginReport(RunReport::Command::kCampaign, operators.at(0).folder);
  report.seed = request.spec.seed.value_or(0);
  report.not_tested = std::move(not_tested);
  Targets targets = ListTargets(operators, request.baseline, backend, report);
  const Store store(request.out);
  const auto lock = LockOutFolder(store.Folder());
  if (!request.slurm && HasUnmergedTasks(store))
    throw InputError(request.out.string() +
                     " holds Slurm tasks that are not merged yet; run again with --slurm to finish them");
  const RunRecord last = store.ReadRun();
  report.run = last.run + (last.finished ? 1 : 0);
  for (TargetState& target : targets.states) {
    if (!target.error.empty()) continue;
    target = store.Load(target);
    target.BeginRun(report.run);
  }
  if (!last.finished) backend.Tell(fmt::format("resuming run {}", report.run));
  store.WriteRun({report.run, false});
  CatchInterrupts();
  FuzzTargets(targets.states, store, request, report.run, backend);
  report.interrupted = Interrupted();
  ListResults(targets, report);
  WriteReports(report, store.Folder());
  if (!report.interrupted) store.WriteRun({report.run, true});
  return report;
}

}  // namespace

RunReport RunCampaign(const CampaignRequest& request, Backend& backend) {
  RequireSense(request);
  Selection selection = SelectOperators(request.paths, request.excluded, request.spec);
  std::vector<RunSpec> operators;
  operators.reserve(selection.operators.size());
  for (SelectedOperator& selected : selection.operators) operators.push_back(std::move(selected.spec));
  return RunOn(operators, std::move(selection.not_tested), request, backend);
}

RunReport RunCampaignTask(const CampaignTask& task, const fs::path& out, uint64_t jobs, Backend& backend) {
  CampaignRequest request{
      .spec = task.operators.at(0), .out = out, .baseline = task.baseline, .time = task.time, .lines = task.lines};
  request.spec.jobs = jobs;
  RequireSense(request);
  return RunOn(task.operators, {}, request, backend);
}

}  // namespace tilecheck
