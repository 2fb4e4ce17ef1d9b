// `tilecheck replay`: runs a saved finding again, or turns it into a regression case.
#include <fmt/format.h>

#include "fuzzers/triage/triage.h"
#include "harness/files/outcome_json.h"
#include "harness/model/bind.h"
#include "harness/profiles/load_profile.h"
#include "tools/cli/command.h"
#include "tools/report/text.h"
#include "tools/session/operator_session.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

struct ReplayOptions {
  std::string file;
  std::string folder;
  std::string add_to;
  CommonOptions common;
};

OperatorSession SessionFor(const FindingFile& saved, const ReplayOptions& options) {
  if (options.folder.empty() && !fs::is_directory(saved.folder)) {
    throw InputError(fmt::format("{}: the operator's folder {} is gone; say where it is with --op", options.file,
                                 saved.folder.string()));
  }
  CommonOptions common = options.common;
  if (common.with.empty()) common.with.assign(saved.with.begin(), saved.with.end());
  if (common.properties.empty()) common.properties.assign(saved.properties.begin(), saved.properties.end());
  if (common.op_type.empty()) common.op_type = saved.op;
  return {options.folder.empty() ? saved.folder : fs::path(options.folder), common};
}

void AddRegressionCases(const fs::path& path, const std::string& op, const PlatformProfile& profile,
                        std::vector<Case> cases) {
  for (Case& test_case : cases) test_case.profile = profile.name;
  CaseFile extra{.op = op, .cases = std::move(cases)};
  KeepProfile(profile, extra);
  AppendCases(path, extra);
  fmt::print(stderr, "added {} to {}; once the fault is fixed, record the golden with `tilecheck check --update`\n",
             Counted(extra.cases.size(), "case"), path.string());
}

ExitStatus Replay(const ReplayOptions& options) {
  const FindingFile saved = ReadFindingFile(options.file);
  OperatorSession session = SessionFor(saved, options);
  const Instance& instance = session.Open(options.common.profile.empty() ? saved.profile : session.DefaultProfile());
  Reproducer reproducer = saved.reproducer;
  for (Case& call : reproducer.cases) {
    try {
      call = Bind(call, instance.signature);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", CaseContext(options.file, call.name), error.what()));
    }
  }
  std::optional<Finding> finding = Reproduce(*instance.worker, reproducer);
  if (!options.add_to.empty()) AddRegressionCases(options.add_to, saved.op, instance.profile, saved.reproducer.cases);
  if (finding) finding->file = options.file;
  const Case& last = reproducer.cases.back();
  const std::optional<Outcome> instead = finding ? std::nullopt : std::optional(instance.worker->Run(last));
  if (options.common.json) {
    Json json = {{"op", saved.op}, {"reproduced", finding.has_value()}, {"findings", Json::array()}};
    if (finding) json["findings"].push_back(FindingToJson(*finding));
    if (instead) json["result"] = OutcomeToJson(last.name, instance.profile.name, *instead);
    fmt::print("{}", FormatJson(json));
  } else {
    for (const Case& call : reproducer.cases) fmt::print("case on {}: {}\n", instance.profile.name, ToString(call));
    fmt::print("{}", finding ? FormatFinding(*finding)
                             : fmt::format("The {} finding no longer reproduces. The case is now {}",
                                           ToString(reproducer.finding.kind), FormatOutcome(*instead)));
  }
  return finding ? ExitStatus::kFailed : ExitStatus::kClean;
}

const SubcommandRegistration kReplay([] {
  auto options = std::make_shared<ReplayOptions>();
  return Subcommand{"replay", "Run a saved finding again; the status is 1 while it reproduces",
                    "  tilecheck replay fuzz/tile/findings/memory-1a2b3c4d.json\n"
                    "  tilecheck replay fuzz/tile/findings/memory-1a2b3c4d.json --add-to ops/tile/cases.json",
                    options->common.After({{"FILE", "A finding that `fuzz` saved", &options->file, true},
                                           {"--op", "The operator's folder, if it has moved or is another checkout",
                                            &options->folder, false, "DIR"},
                                           {"--add-to", "Also add the finding to this case file, as a regression case",
                                            &options->add_to, false, "CASES"}}),
                    [options] { return Replay(*options); }};
});

}  // namespace
}  // namespace tilecheck
