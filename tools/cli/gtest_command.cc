// tilecheck gtest
#include <fmt/core.h>

#include <algorithm>

#include "harness/files/text_file.h"
#include "tools/builder/source_tree.h"
#include "tools/cli/command.h"
#include "tools/gtest/test_files.h"
#include "tools/gtest/test_report.h"
#include "tools/session/operator_session.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

struct GtestOptions {
  CommonOptions common;
  std::vector<std::string> paths;
  std::string record;
  std::string junit;
  std::string filter = "*";
  bool drop_in = false;
  bool coverage = false;
};

std::vector<fs::path> TestedOperators(const std::vector<std::string>& paths) {
  std::vector<fs::path> operators;
  for (const std::string& path : paths) {
    const std::vector<fs::path> found = FindTestedOperators(path);
    if (found.empty()) {
      throw InputError(path +
                       ": no tiling tests; they are GoogleTest sources such as OP/tests/ut/op_host/test_x_tiling.cpp");
    }
    std::ranges::copy_if(found, std::back_inserter(operators),
                         [&](const fs::path& folder) { return std::ranges::count(operators, folder) == 0; });
  }
  return operators;
}

/// A case file holds one operator, so with several each gets a file of its own in the folder or beside the file.
fs::path RecordFile(const fs::path& target, const OperatorFolder& op, bool several, const std::string& other_type) {
  const std::string name = op.path == op.root ? op.path.filename() : Branch(op.path, op.root);
  fs::path file = target;
  if (fs::is_directory(target) || !target.has_filename()) {
    file = target / (name + ".json");
  } else if (several) {
    file.replace_extension(SafeFileName(name) + ".json");
  }
  return other_type.empty() ? file : file.replace_extension(other_type + ".json");
}

ExitStatus Run(const GtestOptions& options) {
  const std::vector<fs::path> operators = TestedOperators(options.paths);
  if (fs::is_regular_file(options.record) && operators.size() == 1) ReadCaseFile(options.record);
  std::vector<OperatorReport> reports;
  for (const fs::path& folder : operators) {
    OperatorSession session(folder, options.common);
    TestOptions test_options{.filter = options.filter,
                             .limits = session.WorkerLimits(),
                             .drop_in = options.drop_in,
                             .coverage = options.coverage,
                             .record = !options.record.empty()};
    if (!options.common.profile.empty()) test_options.chip = session.DefaultProfile();
    OperatorReport report{RunOperatorTests(session.Folder(), test_options, session.SharedBuilder())};
    if (report.tests.files.empty()) continue;
    if (test_options.record) report.recordings = MakeRecordings(report.tests, test_options.limits);
    for (Recording& recording : report.recordings) {
      if (recording.cases.cases.empty()) continue;
      const bool first = &recording == report.recordings.data();
      recording.cases.path =
          RecordFile(options.record, session.Folder(), operators.size() > 1, first ? "" : recording.cases.op);
      SaveRecording(recording, recording.cases.path);
    }
    if (!options.common.json) fmt::print("{}", FormatOperatorReport(report));
    std::fflush(stdout);
    reports.push_back(std::move(report));
  }
  const TestTotals totals = Total(reports);
  if (totals.tests == 0 && totals.built == totals.operators) {
    throw InputError(reports.empty() ? "no test file is for the chip that --profile names"
                                     : "no test matches --filter " + options.filter);
  }
  fmt::print("{}", options.common.json ? FormatTestJson(reports) : FormatTestSummary(reports));
  if (!options.junit.empty()) WriteFileAtomically(options.junit, FormatTestJunit(reports));
  if (totals.built < totals.operators) return ExitStatus::kIncomplete;
  return totals.failed == 0 ? ExitStatus::kClean : ExitStatus::kFailed;
}

const SubcommandRegistration kGtest([] {
  auto options = std::make_shared<GtestOptions>();
  return Subcommand{
      "gtest", "Build and run existing GoogleTest tiling tests, unmodified",
      "  tilecheck gtest ops/math/tile --record tile.json\n  tilecheck gtest ops --with opbase --with asc-devkit "
      "--junit tests.xml",
      options->common.After(
          {{"PATH", "An operator's folder, or a tree that holds many", &options->paths, true},
           {"--record", "Save every tiling call as a case, in this file or folder", &options->record, false, "FILE"},
           {"--junit", "Write the results as JUnit XML", &options->junit, false, "FILE"},
           {"--filter", "Run only the tests that match, as --gtest_filter does", &options->filter, false, "PATTERN"},
           {"--drop-in", "Use tilecheck's ExecuteTestCase in place of the repository's", &options->drop_in},
           {"--coverage", "Count the lines of tiling code that the tests run", &options->coverage}}),
      [options] { return Run(*options); }};
});

}  // namespace
}  // namespace tilecheck
