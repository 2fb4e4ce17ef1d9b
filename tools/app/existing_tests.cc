#include "tools/app/existing_tests.h"

#include <algorithm>

#include "harness/files/text_file.h"
#include "tools/app/session/test_subject.h"
#include "tools/build/host/source_tree.h"
#include "tools/report/countdown.h"
#include "tools/runners/gtest/test_files.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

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

}  // namespace

std::vector<OperatorReport> RunExistingTests(const ExistingTestsRequest& request, Backend& backend,
                                             const std::function<void(const OperatorReport&)>& done) {
  const std::vector<fs::path> operators = TestedOperators(request.paths);
  if (fs::is_regular_file(request.record) && operators.size() == 1) ReadCaseFile(request.record);
  std::vector<OperatorReport> reports;
  const Countdown countdown(operators.size(), "operators tested");
  for (const fs::path& folder : operators) {
    backend.ShowHeadway(countdown.At(static_cast<uint64_t>(&folder - operators.data())));
    TestSubject op(Overridden(request.spec, {.folder = folder}), backend);
    TestOptions test_options{.filter = request.filter,
                             .limits = WorkerLimits(op.Files()),
                             .drop_in = request.drop_in,
                             .coverage = request.coverage,
                             .record = !request.record.empty()};
    if (!request.spec.profile.empty()) test_options.chip = op.DefaultChip();
    OperatorReport report{
        RunOperatorTests(op.Folder(), test_options, op.ItsBackend().BuilderFor(op.Files().HowToBuild()))};
    backend.ShowHeadway("");
    if (report.tests.files.empty()) continue;
    if (test_options.record) report.recordings = MakeRecordings(report.tests, test_options.limits);
    for (Recording& recording : report.recordings) {
      if (recording.cases.cases.empty()) continue;
      const bool first = &recording == report.recordings.data();
      recording.cases.path =
          RecordFile(request.record, op.Folder(), operators.size() > 1, first ? "" : recording.cases.op);
      SaveRecording(recording, recording.cases.path);
    }
    done(report);
    reports.push_back(std::move(report));
  }
  const TestTotals totals = Total(reports);
  if (totals.tests == 0 && totals.built == totals.operators) {
    throw InputError(reports.empty() ? "no test file is for the chip that --profile names"
                                     : "no test matches --filter " + request.filter);
  }
  return reports;
}

RunStatus StatusOf(const std::vector<OperatorReport>& reports) {
  const TestTotals totals = Total(reports);
  if (totals.built < totals.operators) return RunStatus::kIncomplete;
  return totals.failed == 0 ? RunStatus::kClean : RunStatus::kFailed;
}

}  // namespace tilecheck
