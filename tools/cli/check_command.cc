// `tilecheck check`: the gate, over one operator or a tree of them.
#include <fmt/format.h>

#include "tools/app/check.h"
#include "tools/cli/command.h"
#include "tools/cli/report_files.h"
#include "tools/report/renderers.h"

namespace tilecheck {
namespace {

struct CheckOptions {
  CheckRequest request;
  std::string golden;
  std::string baseline;
  std::string out;
  double fuzz_seconds = 0;
  double time_limit_seconds = request.time_limit.count();
  ReportFiles files;
  CommonOptions common;
};

RunStatus CheckCommand(CheckOptions options) {
  CheckRequest& request = options.request;
  request.spec = options.common.spec;
  request.baseline_file = options.baseline;
  request.time_limit = std::chrono::duration<double>(options.time_limit_seconds);
  request.settings.golden = options.golden;
  // A page is passed on with its folder, so the findings that it names must not lie in the cache.
  request.settings.out =
      options.out.empty() && !options.files.html.empty() ? options.files.html + ".findings" : options.out;
  request.settings.fuzzing.time = std::chrono::duration<double>(options.fuzz_seconds);
  const RunReport report = Check(request, LocalBackend(), [&](const OperatorResult& result) {
    fmt::print(options.common.json || !result.error.empty() ? stderr : stdout, "{}", FormatCheckedOperator(result));
    std::fflush(stdout);
  });
  PrintReport(report, options.common.json);
  options.files.Write(report);
  if (report.interrupted) fmt::print(stderr, "tilecheck: interrupted\n");
  return report.ExitStatus();
}

const SubcommandRegistration kCheck([] {
  auto options = std::make_shared<CheckOptions>();
  CheckRequest& request = options->request;
  GateSettings& settings = request.settings;
  return Subcommand{
      "check", "The gate: goldens, invariants and properties",
      "  tilecheck check cases\n  tilecheck check ops/tile --cases tile.json --golden golden --update\n"
      "  tilecheck check . --changed-since origin/main --fuzz-runs 20000 --baseline known.json --sarif out.sarif",
      options->common.AfterSearch(options->files.After(
          {{"PATH", "An operator's folder, or a tree that holds many", &request.paths, true},
           {"--cases", "Case file, which also seeds the fuzzer (default: each operator's own)",
            &options->common.spec.cases, false, "FILE"},
           {"--golden", "Folder of goldens (default: the project's, or `golden` beside the cases)", &options->golden,
            false, "DIR"},
           {"--update", "Record the outcomes as goldens", &settings.update},
           {"--prune", "With --update, remove goldens whose case is gone", &settings.prune},
           {"--exclude", "Leave out the operators in this folder", &request.excluded, false, "DIR"},
           {"--changed-since", "Only operators that the changes since this git revision can affect",
            &request.changed_since, false, "REV"},
           {"--shard", "Only the K-th of N equal shares of the operators", &request.shard, false, "K/N"},
           {"--fuzz", "Also fuzz each operator for this long", &options->fuzz_seconds, false, "TIME"},
           {"--fuzz-runs", "Also fuzz each operator with this many cases; the result repeats", &settings.fuzzing.runs,
            false, "N"},
           {"--runs", "Cases to try each property on (default 1000)", &settings.property_runs, false, "N"},
           {"--seed", "Seed of the properties' cases and of the fuzzer (default 1)", &options->common.spec.seed, false,
            "N"},
           {"--out", "Save new findings here, for `replay` (default: in the cache)", &options->out, false, "DIR"},
           {"--baseline", "Known findings, which do not fail the gate", &options->baseline, false, "FILE"},
           {"--update-baseline", "Add the findings to the baseline, and drop the fixed ones",
            &settings.update_baseline},
           {"--time-limit", "For one operator, build included, on top of --fuzz (default 1h)",
            &options->time_limit_seconds, false, "TIME"}})),
      [options] { return CheckCommand(*options); }};
});

}  // namespace
}  // namespace tilecheck
