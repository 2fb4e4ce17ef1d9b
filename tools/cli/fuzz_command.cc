// `tilecheck fuzz`: fuzzes one operator on one core.
#include <fmt/format.h>

#include "tools/app/fuzz.h"
#include "tools/cli/command.h"
#include "tools/cli/report_files.h"
#include "tools/report/phrases.h"
#include "tools/report/renderers.h"

namespace tilecheck {
namespace {

struct FuzzOptions {
  FuzzRun run;
  std::string out;
  double seconds = 0;
  double build_seconds = 0;
  bool print_relations = false;
  ReportFiles files;
  CommonOptions common;
};

void PrintRelations(const OperatorResult& result) {
  for (const SearchFigures& search : result.searches) {
    fmt::print("Real calls of {} on {} keep{}\n", result.op, search.profile,
               search.relations.empty() ? " no relation that is known" : ":");
    for (const std::string& line : search.relations) fmt::print("  {}\n", line);
    fmt::print("\n");
  }
}

RunStatus FuzzCommand(FuzzOptions options) {
  FuzzRun& run = options.run;
  run.spec = options.common.spec;
  run.out = options.out;
  run.budget.time = std::chrono::duration<double>(options.seconds);
  if (options.build_seconds != 0) run.build_time = std::chrono::duration<double>(options.build_seconds);
  const RunReport report = Fuzz(run, LocalBackend());
  if (options.print_relations && !options.common.json) PrintRelations(report.operators[0]);
  PrintReport(report, options.common.json);
  options.files.Write(report);
  PrintNotes(NotesToPrint(report.operators[0]));
  if (report.interrupted)
    fmt::print(stderr, "interrupted; the corpus and the findings so far are saved in {}\n", options.out);
  return report.ExitStatus();
}

const SubcommandRegistration kFuzz([] {
  auto options = std::make_shared<FuzzOptions>();
  return Subcommand{
      "fuzz", "Search for inputs that break an operator's tiling",
      "  tilecheck fuzz cases/concat --time 10 --out fuzz/concat\n"
      "  tilecheck fuzz ops/tile --runs 100000 --seed 1 --coverage --out fuzz/tile\n"
      "  tilecheck fuzz ops/tile --minimise --out fuzz/tile",
      options->common.AfterSearch(options->files.After(
          {{"OP", "The operator's folder", &options->common.spec.folder, true},
           {"--out", "Folder for the findings and the corpus, which the next run builds on", &options->out, true,
            "DIR"},
           {"--time", "How long to search, such as 90s or 8h, without building; the chips share it", &options->seconds,
            false, "TIME"},
           {"--build-time",
            "How long to go on building the kernel for further tiling keys and dtypes once a chip's search is over "
            "(default: 5m with --time, and otherwise as long as it takes)",
            &options->build_seconds, false, "TIME"},
           {"--runs", "Stop after this many cases; with --seed, the result repeats", &options->run.budget.runs, false,
            "N"},
           {"--seed", "Seed of the random choices (default: a new one)", &options->common.spec.seed, false, "N"},
           {"--cases", "Case file to start from", &options->common.spec.cases, false, "FILE"},
           {"--minimise", "Drop the stored cases that add no coverage; needs no --time", &options->run.minimise},
           {"--relations", "Print the relations between dims and attributes that real calls keep",
            &options->print_relations},
           {"--coverage", "Measure which lines of the tiling sources the corpus runs", &options->run.coverage}})),
      [options] { return FuzzCommand(*options); }};
});

}  // namespace
}  // namespace tilecheck
