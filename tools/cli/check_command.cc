// `tilecheck check`: the gate, over one operator or a tree of them.
#include <fmt/format.h>

#include <algorithm>

#include "harness/files/folder_lock.h"
#include "harness/files/text_file.h"
#include "harness/model/binary_codec.h"
#include "tools/campaign/child_pool.h"
#include "tools/cli/check_operator.h"
#include "tools/cli/check_selection.h"
#include "tools/cli/examine_cases.h"
#include "tools/cli/gate_report.h"
#include "tools/cli/track_findings.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

struct CheckOptions {
  std::vector<std::string> paths;
  std::vector<std::string> excluded;
  std::vector<std::string> case_files;
  std::string changed_since;
  std::string shard = "1/1";
  std::string golden;
  std::string baseline;
  std::string out;
  std::string junit;
  std::string sarif;
  std::string markdown;
  double time_limit_seconds = 3600;
  CheckSettings settings;
  CommonOptions common;
};

CheckSettings CheckSettingsOf(const CheckOptions& options) {
  CheckSettings settings = options.settings;
  if (settings.gate.prune && !settings.gate.update) throw InputError("--prune writes, so it needs --update");
  if (settings.update_baseline && options.baseline.empty()) throw InputError("--update-baseline needs --baseline FILE");
  if (!(settings.fuzz_seconds <= kLongestBudget.count()))
    throw InputError("--fuzz: expected at most 100000000 seconds");
  if (!(options.time_limit_seconds > 0)) throw InputError("--time-limit: expected more than 0 seconds");
  settings.gate.case_files = {options.case_files.begin(), options.case_files.end()};
  settings.gate.golden = options.golden;
  settings.gate.one_profile = !options.common.profile.empty();
  settings.gate.out = options.out;
  if (options.baseline.empty()) return settings;
  if (fs::exists(options.baseline)) {
    settings.baseline = ReadBaseline(options.baseline);
  } else if (!settings.update_baseline) {
    throw InputError(options.baseline + ": no such baseline; take one with --update-baseline");
  }
  return settings;
}

Folders Select(const CheckOptions& options, const CheckSettings& settings) {
  Folders folders = OperatorsUnder(options.paths, options.excluded);
  const size_t all = folders.size();
  if (all > 1 && !options.case_files.empty())
    throw InputError(fmt::format("--cases is for one operator, but the paths hold {}", all));
  if (!options.changed_since.empty()) {
    folders = ChangedOperators(folders, options.changed_since, options.common, settings.gate);
    fmt::print(stderr, "{} of {} changed since {}\n", folders.size(), Counted(all, "operator"), options.changed_since);
  }
  return ShardOf(folders, options.shard);
}

// Each result is printed as soon as those before it have been.
std::vector<CheckedOperator> CheckAll(const Folders& folders, const CheckOptions& options,
                                      const CheckSettings& settings) {
  std::vector<CheckedOperator> results(folders.size());
  const auto clashes = GoldenClashes(folders, options.common, settings.gate);
  const size_t jobs = JobCount(options.common.jobs);
  CommonOptions each = options.common;
  each.jobs = std::max<size_t>(jobs / std::max<size_t>(folders.size(), 1), 1);
  if (folders.size() > 1) SurveyRepositories(folders, each);
  const Seconds limit(options.time_limit_seconds + settings.fuzz_seconds);
  CatchInterrupts();
  ChildPool pool;
  for (size_t next = 0, printed = 0; printed < folders.size();) {
    for (; next < folders.size() && pool.Running() < jobs; ++next) {
      if (const auto clash = clashes.find(folders[next]); clash != clashes.end()) {
        results[next] = NotChecked(folders[next], clash->second, ExitStatus::kBadInput);
      } else {
        pool.Start(next, limit, [&] { return Encode(CheckOperator(folders[next], each, settings)); });
      }
    }
    if (const auto finished = pool.Wait()) {
      results[finished->tag] = finished->error.empty()
                                   ? Decode<CheckedOperator>(finished->result)
                                   : NotChecked(folders[finished->tag], finished->error, ExitStatus::kIncomplete);
    }
    if (Interrupted()) throw HarnessError("interrupted");
    for (; printed < next && !results[printed].text.empty(); ++printed) {
      const std::string& text = results[printed].text;
      fmt::print(options.common.json || text.starts_with("ERROR") ? stderr : stdout, "{}", text);
      std::fflush(stdout);
    }
  }
  return results;
}

// The entries of operators that this run did not check stay as they are.
void UpdateBaseline(const fs::path& path, const std::vector<CheckedOperator>& results) {
  const FolderLock lock(path.parent_path(), FolderLock::Use::kUsersFiles);
  Baseline baseline = fs::exists(path) ? ReadBaseline(path) : Baseline();
  for (const CheckedOperator& result : results) {
    if (!result.baseline) continue;
    std::erase_if(baseline, [&](const BaselineEntry& entry) {
      return entry.folder == result.baseline_folder && entry.identity.op == result.op;
    });
    baseline.insert(baseline.end(), result.baseline->begin(), result.baseline->end());
  }
  WriteFileIfChanged(path, FormatBaseline(baseline));
  fmt::print(stderr, "{} holds {}\n", path.string(), Counted(baseline.size(), "finding"));
}

ExitStatus Check(const CheckOptions& options) {
  const CheckSettings settings = CheckSettingsOf(options);
  const std::vector<CheckedOperator> results = CheckAll(Select(options, settings), options, settings);
  ExitStatus status = ExitStatus::kClean;
  RunSummary summary{.title = "tilecheck", .root = ReportRoot(options.paths[0])};
  std::vector<JunitSuite> suites;
  std::vector<std::string> entries;
  for (const CheckedOperator& result : results) {
    status = Worse(status, result.verdict);
    suites.push_back(result.junit);
    entries.push_back(result.json);
    summary.operators.push_back(result.summary);
    summary.findings.insert(summary.findings.end(), result.findings.begin(), result.findings.end());
  }
  summary.findings = MergeProfiles(summary.findings);
  if (settings.update_baseline) UpdateBaseline(options.baseline, results);
  if (!options.junit.empty()) WriteFileAtomically(options.junit, FormatJunit(suites));
  if (!options.sarif.empty()) WriteFileAtomically(options.sarif, FormatSarif(summary));
  if (!options.markdown.empty()) WriteFileAtomically(options.markdown, FormatMarkdown(summary));
  if (options.common.json) {
    fmt::print("{}", FormatGateJson(entries));
  } else if (results.size() != 1) {
    fmt::print("{} of {} passed\n", std::ranges::count(results, ExitStatus::kClean, &CheckedOperator::verdict),
               Counted(results.size(), "operator"));
  }
  return status;
}

const SubcommandRegistration kCheck([] {
  auto options = std::make_shared<CheckOptions>();
  CheckSettings& settings = options->settings;
  return Subcommand{
      "check", "The gate: goldens, invariants and properties",
      "  tilecheck check cases\n  tilecheck check ops/tile --cases tile.json --golden golden --update\n"
      "  tilecheck check . --changed-since origin/main --fuzz-runs 20000 --baseline known.json --sarif out.sarif",
      options->common.After(
          {{"PATH", "An operator's folder, or a tree that holds many", &options->paths, true},
           {"--cases", "Case file (default: each operator's own)", &options->case_files, false, "FILE"},
           {"--golden", "Folder of goldens (default: the project's, or `golden` beside the cases)", &options->golden,
            false, "DIR"},
           {"--update", "Record the outcomes as goldens", &settings.gate.update},
           {"--prune", "With --update, remove goldens whose case is gone", &settings.gate.prune},
           {"--exclude", "Leave out the operators in this folder", &options->excluded, false, "DIR"},
           {"--changed-since", "Only operators that the changes since this git revision can affect",
            &options->changed_since, false, "REV"},
           {"--shard", "Only the K-th of N equal shares of the operators", &options->shard, false, "K/N"},
           {"--fuzz", "Also fuzz each operator for this long", &settings.fuzz_seconds, false, "SECONDS"},
           {"--fuzz-runs", "Also fuzz each operator with this many cases; the result repeats", &settings.fuzz_runs,
            false, "N"},
           {"--runs", "Cases to try each property on (default 1000)", &settings.gate.runs, false, "N"},
           {"--seed", "Seed of the properties' cases and of the fuzzer (default 1)", &settings.gate.seed, false, "N"},
           {"--out", "Save failed properties and the fuzzer's new findings here, for `replay`", &options->out, false,
            "DIR"},
           {"--baseline", "Known findings, which do not fail the gate", &options->baseline, false, "FILE"},
           {"--update-baseline", "Add the findings to the baseline, and drop the fixed ones",
            &settings.update_baseline},
           {"--time-limit", "For one operator, build included, on top of --fuzz (default 3600)",
            &options->time_limit_seconds, false, "SECONDS"},
           {"--junit", "Also write the results as JUnit XML", &options->junit, false, "FILE"},
           {"--sarif", "Also write the findings as SARIF 2.1.0", &options->sarif, false, "FILE"},
           {"--markdown", "Also write a summary in Markdown", &options->markdown, false, "FILE"}}),
      [options] { return Check(*options); }};
});

}  // namespace
}  // namespace tilecheck
