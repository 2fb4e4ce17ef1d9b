// `tilecheck run`: runs cases and prints each outcome.
#include <fmt/format.h>

#include <algorithm>

#include "harness/files/outcome_json.h"
#include "harness/model/names.h"
#include "tools/cli/examine_cases.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

struct RunCommandOptions {
  std::string folder;
  std::vector<std::string> case_files;
  std::vector<std::string> names;
  std::string log_level = "error";
  CommonOptions common;
};

std::vector<CaseFile> ReadSelectedCases(const RunCommandOptions& options, const OperatorSession& session) {
  std::vector<CaseFile> files = session.ReadCases(options.case_files);
  std::vector<std::string> known;
  for (CaseFile& file : files) {
    std::ranges::copy(NamesOf(file.cases), std::back_inserter(known));
    if (options.names.empty()) continue;
    std::erase_if(file.cases,
                  [&](const Case& test_case) { return std::ranges::count(options.names, test_case.name) == 0; });
  }
  for (const std::string& name : options.names) {
    if (std::ranges::count(known, name) == 0) throw InputError("--case: " + UnknownName("case", name, known));
  }
  return files;
}

ExitStatus Run(const RunCommandOptions& options) {
  OperatorSession session(options.folder, options.common);
  session.log_level = ParseLogLevel(options.log_level);
  ExitStatus status = ExitStatus::kClean;
  Json results = Json::array();
  std::vector<std::string> notes;
  for (const CaseFile& file : ReadSelectedCases(options, session)) {
    const std::vector<PlannedCase> cases = session.Plan(file);
    const std::vector<Outcome> outcomes = ExamineCases(session, cases);
    std::ranges::copy(UncheckedNotes(session, cases), std::back_inserter(notes));
    for (size_t i = 0; i < cases.size(); ++i) {
      const std::string& name = cases[i].bound.name;
      status = Worse(status, StatusOf(outcomes[i]));
      if (!outcomes[i].unsupported.empty())
        notes.push_back(
            fmt::format("case \"{}\" calls {}, which tilecheck does not implement", name, outcomes[i].unsupported));
      if (options.common.json) {
        results.push_back(OutcomeToJson(name, cases[i].profile->name, outcomes[i]));
      } else {
        fmt::print("{} on {}: {}", name, cases[i].profile->name, FormatOutcome(outcomes[i]));
      }
    }
  }
  std::fflush(stdout);
  for (const std::string& note : notes) fmt::print(stderr, "note: {}\n", note);
  if (options.common.json)
    fmt::print("{}", FormatJson({{"op", session.OpType()}, {"results", results}, {"notes", notes}}));
  return status;
}

const SubcommandRegistration kRun([] {
  auto options = std::make_shared<RunCommandOptions>();
  return Subcommand{
      "run", "Run cases and print each outcome",
      "  tilecheck run cases/broadcast_add\n  tilecheck run ops/tile --cases tile.json --profile Ascend910B4 --json",
      options->common.After({{"OP", "The operator's folder", &options->folder, true},
                             {"--cases", "Case file, or a folder of them (default: the operator's own)",
                              &options->case_files, false, "FILE"},
                             {"--case", "Run only the case with this name", &options->names, false, "NAME"},
                             {"--log-level", "Show the operator's log from debug, info, warning or error up",
                              &options->log_level, false, "LEVEL"}}),
      [options] { return Run(*options); }};
});

}  // namespace
}  // namespace tilecheck
