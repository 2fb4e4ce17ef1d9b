// `tilecheck replay`: runs a saved finding again, or turns it into a regression case.
#include <fmt/format.h>

#include "harness/files/outcome_json.h"
#include "tools/app/replay.h"
#include "tools/cli/command.h"
#include "tools/report/finding_json.h"
#include "tools/report/renderers.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

struct ReplayOptions {
  std::string file;
  std::string add_to;
  CommonOptions common;
};

Json ReplayToJson(const ReplayResult& result) {
  Json json = {{"op", result.op},
               {"folder", result.folder},
               {"commit", result.report.commit},
               {"reproduced", result.finding.has_value()},
               {"findings", Json::array()}};
  if (result.finding) json["findings"].push_back(FindingToJson(*result.finding));
  for (const Finding& other : result.other_faults) json["findings"].push_back(FindingToJson(other));
  if (result.instead) json["result"] = OutcomeToJson(result.cases.back().name, result.profile, *result.instead);
  json["clean"] = result.report.ExitStatus() == RunStatus::kClean;
  json["not_tested"] = UntestedToJson(result.report.AllUntested());
  json["exit_status"] = static_cast<int>(result.report.ExitStatus());
  return json;
}

std::string FormatReplay(const ReplayResult& result) {
  const std::string& commit = result.report.commit;
  std::string text = fmt::format("trying {} in {}{}\n", result.op, result.folder,
                                 commit.empty() ? "" : ", at commit " + commit.substr(0, 10));
  for (const Case& call : result.cases) text += fmt::format("case on {}: {}\n", result.profile, ToString(call));
  if (result.finding) {
    text += FormatFinding(*result.finding);
    for (const Finding& other : result.other_faults) text += FormatFinding(other);
    return text;
  }
  const char* verdict = result.other_faults.empty() ? "no longer reproduces. The case is now"
                                                    : "is gone from its place, but the case is not clean. It is now";
  return fmt::format("{}The {} finding {} {}", text, ToString(result.saved_kind), verdict,
                     FormatOutcome(*result.instead));
}

RunStatus ReplayCommandLine(const ReplayOptions& options) {
  const ReplayResult result = Replay({options.file, options.common.spec, options.add_to}, LocalBackend());
  fmt::print("{}", options.common.json ? FormatJson(ReplayToJson(result)) : ValidUtf8(FormatReplay(result)));
  std::fflush(stdout);
  fmt::print(stderr, "{}", FormatUntested(result.report.AllUntested()));
  return result.report.ExitStatus();
}

const SubcommandRegistration kReplay([] {
  auto options = std::make_shared<ReplayOptions>();
  return Subcommand{
      "replay", "Run a saved finding again in this checkout, and judge its case",
      "  tilecheck replay fuzz/tile/findings/memory-1a2b3c4d.json\n"
      "  tilecheck replay fuzz/tile/findings/memory-1a2b3c4d.json --add-to ops/tile/cases.json",
      options->common.AfterGate({{"FILE", "A finding that `fuzz` saved", &options->file, true},
                                 {"--op", "The operator's folder, if it is not found or is another checkout",
                                  &options->common.spec.folder, false, "DIR"},
                                 {"--add-to", "Also add the finding to this case file, as a regression case",
                                  &options->add_to, false, "CASES"}}),
      [options] { return ReplayCommandLine(*options); }};
});

}  // namespace
}  // namespace tilecheck
