// `tilecheck check`: the gate, over one operator or a tree of them.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "harness/files/text_file.h"
#include "tools/cli/examine_cases.h"
#include "tools/cli/gate_report.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

struct CheckOptions {
  std::vector<std::string> paths;
  std::vector<std::string> case_files;
  std::string golden;
  std::string junit;
  bool update = false;
  bool prune = false;
  CommonOptions common;
};

std::vector<fs::path> OperatorsUnder(const std::vector<std::string>& paths) {
  std::vector<fs::path> folders;
  for (const std::string& path : paths) {
    const std::vector<fs::path> found = FindOperators(path);
    if (found.empty()) throw InputError(path + ": no operator with a tiling function is in this folder");
    for (const fs::path& folder : found) {
      if (std::ranges::find(folders, folder) == folders.end()) folders.push_back(folder);
    }
  }
  return folders;
}

// One operator's trouble is its own, so that the rest of a tree is still checked.
GateReport CheckOne(const fs::path& folder, const CheckOptions& options, const GateSettings& settings,
                    std::map<fs::path, fs::path>& golden_owners) {
  try {
    OperatorSession session(folder, options.common);
    const auto [owner, fresh] =
        golden_owners.emplace(GoldenFolder(session, settings, folder / "cases.json") / session.OpType(), folder);
    if (!fresh) {
      throw InputError(fmt::format(
          "{} is also a {}, and the two would share goldens; set \"golden\": \"golden/{{op}}\" in tilecheck.json",
          ShortPath(owner->second), session.OpType()));
    }
    GateReport report = RunGate(session, settings);
    if (report.cases.empty())
      throw InputError("there is no case to run; write cases.json in the operator's folder, or give --cases");
    return report;
  } catch (const InputError& error) {
    return {.folder = folder, .error = error.what(), .verdict = ExitStatus::kBadInput};
  } catch (const HarnessError& error) {
    return {.folder = folder, .error = error.what(), .verdict = ExitStatus::kIncomplete};
  }
}

ExitStatus Check(const CheckOptions& options) {
  if (options.prune && !options.update) throw InputError("--prune writes, so it needs --update");
  const std::vector<fs::path> folders = OperatorsUnder(options.paths);
  if (folders.size() > 1 && !options.case_files.empty()) {
    throw InputError(fmt::format("--cases is for one operator, but the paths hold {}", folders.size()));
  }
  const GateSettings settings{.case_files = {options.case_files.begin(), options.case_files.end()},
                              .golden = options.golden,
                              .update = options.update,
                              .prune = options.prune,
                              .one_profile = !options.common.profile.empty()};
  std::vector<GateReport> reports;
  std::vector<JunitSuite> suites;
  std::map<fs::path, fs::path> golden_owners;
  ExitStatus status = ExitStatus::kClean;
  for (const fs::path& folder : folders) {
    const GateReport& report = reports.emplace_back(CheckOne(folder, options, settings, golden_owners));
    status = Worse(status, report.verdict);
    suites.push_back(ToJunit(report));
    fmt::print(options.common.json || !report.error.empty() ? stderr : stdout, "{}",
               FormatGateReport(report, settings));
    std::fflush(stdout);
  }
  if (!options.junit.empty()) WriteFileAtomically(options.junit, FormatJunit(suites));
  if (options.common.json) {
    fmt::print("{}", FormatGateJson(reports));
  } else if (reports.size() > 1) {
    fmt::print("{} of {} passed\n", std::ranges::count(reports, ExitStatus::kClean, &GateReport::verdict),
               Counted(reports.size(), "operator"));
  }
  return status;
}

const SubcommandRegistration kCheck([] {
  auto options = std::make_shared<CheckOptions>();
  return Subcommand{"check", "The gate: goldens, invariants and properties",
                    "  tilecheck check cases\n  tilecheck check ops/tile --cases tile.json --golden golden --update",
                    options->common.After(
                        {{"PATH", "An operator's folder, or a tree that holds many", &options->paths, true},
                         {"--cases", "Case file (default: each operator's own)", &options->case_files, false, "FILE"},
                         {"--golden", "Folder of goldens (default: the project's, or `golden` beside the cases)",
                          &options->golden, false, "DIR"},
                         {"--update", "Record the outcomes as goldens", &options->update},
                         {"--prune", "With --update, remove goldens whose case is gone", &options->prune},
                         {"--junit", "Also write the results as JUnit XML", &options->junit, false, "FILE"}}),
                    [options] { return Check(*options); }};
});

}  // namespace
}  // namespace tilecheck
