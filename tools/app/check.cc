#include "tools/app/check.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "harness/files/folder_lock.h"
#include "harness/files/text_file.h"
#include "harness/model/binary_codec.h"
#include "tools/app/changed_operators.h"
#include "tools/app/check_operator.h"
#include "tools/app/stray_files.h"
#include "tools/app/tracking.h"
#include "tools/campaign/child_pool.h"
#include "tools/report/countdown.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

constexpr uint64_t kMostPropertyRuns = 10'000'000;
// After an interruption, an operator gets this long to confirm and hand over what it has found.
constexpr Seconds kTimeToFinishEarly{10};

GateSettings CheckedSettings(const CheckRequest& request) {
  GateSettings settings = request.settings;
  if (settings.prune && !settings.update) throw InputError("--prune writes, so it needs --update");
  if (settings.update_baseline && request.baseline_file.empty())
    throw InputError("--update-baseline needs --baseline FILE");
  if (!(request.time_limit.count() > 0)) throw InputError("--time-limit: expected more than 0 seconds");
  if (settings.property_runs == 0 || settings.property_runs > kMostPropertyRuns)
    throw InputError("--runs: expected from 1 to 10000000");
  // The rest of the limit is for triage and the report, which names what was not built.
  constexpr double kShareOfLimitForBuilds = 0.75;
  settings.time_for_builds = request.time_limit * kShareOfLimitForBuilds + settings.fuzzing.time;
  if (request.baseline_file.empty()) return settings;
  if (fs::exists(request.baseline_file)) {
    settings.baseline = ReadBaseline(request.baseline_file);
  } else if (!settings.update_baseline) {
    throw InputError(request.baseline_file.string() + ": no such baseline; take one with --update-baseline");
  }
  return settings;
}

struct Shard {
  size_t number;  ///< Counts from 0.
  size_t count;
};

Shard ParseShard(const std::string& shard) {
  std::istringstream text(shard);
  int number = 0;
  int count = 0;
  char slash = 0;
  if (!(text >> number >> slash >> count) || !text.eof() || slash != '/' || number < 1 || number > count)
    throw InputError(fmt::format("--shard {}: expected K/N with K from 1 to N, such as 2/4", shard));
  return {static_cast<size_t>(number - 1), static_cast<size_t>(count)};
}

// An operator that would write over an earlier one's goldens cannot be checked.
struct GateJob {
  SelectedOperator selected;
  std::string clash{};
};

std::vector<GateJob> WithGoldenClashes(std::vector<SelectedOperator> operators, const fs::path& golden) {
  std::map<fs::path, std::string> owners;
  std::vector<GateJob> jobs;
  for (SelectedOperator& selected : operators) {
    GateJob& job = jobs.emplace_back(GateJob{std::move(selected)});
    if (!job.selected.files) continue;
    const fs::path goldens = job.selected.files->PossibleGoldenFolders(golden)[0] / job.selected.Type();
    const auto [owner, is_first] = owners.emplace(goldens, job.selected.spec.folder);
    if (is_first) continue;
    job.clash = fmt::format(
        R"({} is also a {}, and the two would share goldens; set "golden": "golden/{{op}}" in tilecheck.json)",
        ShortPath(owner->second), job.selected.Type());
  }
  return jobs;
}

// What a tree holds that no operator claims is looked for before the run is narrowed, so that no narrowing hides it.
std::vector<GateJob> SelectJobs(const CheckRequest& request, Backend& backend, RunReport& report) {
  const Shard shard = ParseShard(request.shard);
  const fs::path& golden = request.settings.golden;
  Selection selection = SelectOperators(request.paths, request.excluded, request.spec, golden);
  report.not_tested = std::move(selection.not_tested);
  std::vector<const OperatorFiles*> readable;
  bool is_tree = false;
  for (const SelectedOperator& selected : selection.operators) {
    if (selected.files) readable.push_back(&*selected.files);
    is_tree |= std::ranges::none_of(
        request.paths, [&](const std::string& path) { return IsUnder(fs::canonical(path), selected.spec.folder); });
  }
  if (is_tree && request.spec.cases.empty())
    std::ranges::move(StrayProjectFiles(readable, golden), std::back_inserter(report.not_tested));

  std::vector<GateJob> jobs = WithGoldenClashes(std::move(selection.operators), golden);
  const auto leave_out = [&](const std::string& reason, const auto& is_left_out) {
    std::vector<GateJob> kept;
    for (size_t i = 0; i < jobs.size(); ++i) {
      if (is_left_out(i)) {
        report.not_tested.push_back({Untested::What::kOperator, jobs[i].selected.Title(), reason});
      } else {
        kept.push_back(std::move(jobs[i]));
      }
    }
    jobs = std::move(kept);
  };
  if (!request.changed_since.empty()) {
    const size_t all = jobs.size();
    ChangedOperators changed(request.changed_since, golden, request.baseline_file);
    leave_out("no change since " + request.changed_since + " can affect it",
              [&](size_t i) { return !changed.Contains(jobs[i].selected) && jobs[i].clash.empty(); });
    backend.Tell(
        fmt::format("{} of {} changed since {}", jobs.size(), Counted(all, "operator"), request.changed_since));
  }
  leave_out("it is in another shard", [&](size_t i) { return i % shard.count != shard.number; });
  return jobs;
}

// The builder reads each repository once, before a process is forked for each operator.
void SurveyRepositories(const std::vector<GateJob>& jobs, unsigned compilers, Backend& backend) {
  for (const GateJob& job : jobs) {
    if (!job.selected.files) continue;
    BuildSettings settings = job.selected.files->HowToBuild();
    settings.jobs = compilers;
    backend.BuilderFor(settings).Survey(job.selected.files->Folder().root);
  }
}

// One result for each job; none for those that an interruption kept from starting or from handing theirs over.
std::vector<std::optional<CheckedOperator>> RunJobs(std::vector<GateJob>& jobs, const CheckRequest& request,
                                                    const GateSettings& settings, Backend& backend,
                                                    const std::function<void(const OperatorResult&)>& done) {
  const size_t processes = JobCount(request.spec.jobs);
  const size_t compilers = std::max<size_t>(processes / std::max<size_t>(jobs.size(), 1), 1);
  for (GateJob& job : jobs) job.selected.spec.jobs = compilers;
  if (jobs.size() > 1) SurveyRepositories(jobs, static_cast<unsigned>(compilers), backend);
  std::vector<std::optional<CheckedOperator>> results(jobs.size());
  CatchInterrupts();
  ChildPool pool;
  size_t told = 0;
  const Countdown countdown(jobs.size(), "operators checked");
  const auto tell = [&] {
    if (results[told] && !results[told]->HadNothingToRun()) done(results[told]->result);
    ++told;
  };
  for (size_t next = 0; told < jobs.size() && !Interrupted();) {
    for (; next < jobs.size() && pool.Running() < processes; ++next) {
      const GateJob& job = jobs[next];
      if (!job.clash.empty()) {
        results[next] = NotChecked(job.selected, job.clash, RunStatus::kBadInput);
        continue;
      }
      pool.Start(next, request.time_limit + settings.fuzzing.time,
                 [&] { return Encode(CheckOperator(job.selected, settings, backend)); });
    }
    backend.ShowHeadway(countdown.At(next - pool.Running()));
    const auto finished = pool.Wait();
    backend.ShowHeadway("");
    if (finished) {
      results[finished->tag] = finished->error.empty()
                                   ? Decode<CheckedOperator>(finished->result)
                                   : NotChecked(jobs[finished->tag].selected, finished->error, RunStatus::kIncomplete);
    }
    while (told < jobs.size() && results[told]) tell();
  }
  if (pool.Running() != 0) backend.Tell("collecting what was found so far; interrupt again to stop at once");
  for (const ChildPool::Finished& finished : pool.Interrupt(kTimeToFinishEarly)) {
    if (finished.error.empty()) results[finished.tag] = Decode<CheckedOperator>(finished.result);
  }
  while (told < jobs.size()) tell();
  return results;
}

// The entries of operators that this run did not check stay as they are.
void UpdateBaseline(const fs::path& path, const std::vector<std::optional<CheckedOperator>>& results,
                    Backend& backend) {
  const FolderLock lock(path.parent_path(), FolderLock::Use::kUsersFiles);
  Baseline baseline = fs::exists(path) ? ReadBaseline(path) : Baseline();
  for (const std::optional<CheckedOperator>& checked : results) {
    if (!checked || !checked->baseline) continue;
    std::erase_if(baseline, [&](const BaselineEntry& entry) {
      return entry.folder == checked->baseline_folder && entry.identity.op == checked->result.op;
    });
    baseline.insert(baseline.end(), checked->baseline->begin(), checked->baseline->end());
  }
  WriteFileIfChanged(path, FormatBaseline(baseline));
  backend.Tell(fmt::format("{} holds {}", path.string(), Counted(baseline.size(), "finding")));
}

}  // namespace

RunReport Check(const CheckRequest& request, Backend& backend, const std::function<void(const OperatorResult&)>& done) {
  const GateSettings settings = CheckedSettings(request);
  RunReport report = BeginReport(RunReport::Command::kCheck, request.paths.at(0));
  report.seed = request.spec.seed.value_or(kDefaultGateSeed);
  std::vector<GateJob> jobs = SelectJobs(request, backend, report);
  const std::vector<std::optional<CheckedOperator>> results = RunJobs(jobs, request, settings, backend, done);
  report.interrupted = Interrupted();
  for (size_t i = 0; i < jobs.size(); ++i) {
    if (!results[i]) {
      report.not_tested.push_back(
          {Untested::What::kOperator, jobs[i].selected.Title(), "the run was interrupted", true});
    } else if (results[i]->HadNothingToRun()) {
      std::ranges::copy(results[i]->result.not_tested, std::back_inserter(report.not_tested));
    } else {
      report.operators.push_back(results[i]->result);
    }
  }
  if (settings.update_baseline) UpdateBaseline(request.baseline_file, results, backend);
  return report;
}

}  // namespace tilecheck
