// `tilecheck run`: runs cases and prints each outcome.
#include <fmt/format.h>

#include "harness/files/outcome_json.h"
#include "harness/files/text_file.h"
#include "tools/app/run_cases.h"
#include "tools/cli/command.h"
#include "tools/report/finding_json.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

struct RunCommandOptions {
  std::vector<std::string> names;
  std::string log_level = "error";
  bool no_ir_attrs = false;
  std::string picture;
  CommonOptions common;
};

RunStatus Run(const RunCommandOptions& options) {
  TestSubject op(options.common.spec, LocalBackend());
  op.Programs().log_level = ParseLogLevel(options.log_level);
  const CaseRuns runs =
      RunCases(op, options.names, options.no_ir_attrs ? NodeAttributes::kPrivateOnly : NodeAttributes::kAll);
  if (!options.picture.empty()) WriteFileAtomically(options.picture, DrawCases(op, runs));
  Json results = Json::array();
  for (const auto& [planned, outcome] : runs.cases) {
    if (options.common.json) {
      results.push_back(OutcomeToJson(planned.bound.name, planned.profile->name, outcome));
    } else {
      fmt::print("{} on {}: {}", planned.bound.name, planned.profile->name, FormatOutcome(outcome));
    }
  }
  PrintNotes(runs.notes);
  if (options.common.json)
    fmt::print("{}", FormatJson({{"op", op.Type()},
                                 {"results", results},
                                 {"notes", runs.notes},
                                 {"not_tested", UntestedToJson(runs.report.AllUntested())},
                                 {"exit_status", static_cast<int>(runs.report.ExitStatus())}}));
  return runs.report.ExitStatus();
}

const SubcommandRegistration kRun([] {
  auto options = std::make_shared<RunCommandOptions>();
  return Subcommand{
      "run", "Run cases and print each outcome",
      "  tilecheck run cases/broadcast_add\n  tilecheck run ops/tile --cases tile.json --profile Ascend910B4 --json",
      options->common.AfterGate(
          {{"OP", "The operator's folder", &options->common.spec.folder, true},
           {"--cases", "Case file, or a folder of them (default: the operator's own)", &options->common.spec.cases,
            false, "FILE"},
           {"--case", "Run only the case with this name", &options->names, false, "NAME"},
           {"--no-ir-attrs", "Give the node only its private attributes", &options->no_ir_attrs},
           {"--picture", "Draw which core reads and writes which bytes, as SVG", &options->picture, false, "FILE.svg"},
           {"--log-level", "Show the operator's log from debug, info, warning or error up", &options->log_level, false,
            "LEVEL"}}),
      [options] { return Run(*options); }};
});

}  // namespace
}  // namespace tilecheck
