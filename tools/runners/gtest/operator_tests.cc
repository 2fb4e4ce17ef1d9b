#include "tools/runners/gtest/operator_tests.h"

#include <algorithm>

#include "harness/model/names.h"
#include "tools/runners/gtest/test_files.h"

namespace tilecheck {
namespace {

void Merge(std::vector<TestResult> run, std::vector<TestResult>& best) {
  for (TestResult& test : run) {
    TestResult* earlier = FindNamed(best, test.name);
    if (earlier == nullptr) {
      best.push_back(std::move(test));
    } else if (test.status < earlier->status && test.status != TestStatus::kSkipped) {
      *earlier = std::move(test);
    }
  }
}

void RunOnChip(const PlatformProfile& chip, const TestOptions& options, Builder& builder, TestFileResult& file,
               OperatorTests& result) {
  const BuiltOperator built =
      builder.BuildTestProgram({.folder = result.op.path,
                                .profile = chip,
                                .flavour = options.coverage ? Flavour::kCoverage : Flavour::kPlain,
                                .test_file = file.file,
                                .executor = options.drop_in ? TestExecutor::kDropIn : TestExecutor::kRepository});
  for (const std::string& note : built.notes) {
    if (std::ranges::count(result.notes, note) == 0) result.notes.push_back(note);
  }
  const CoverageCollector collector;
  const TestRequest request{.filter = options.filter,
                            .family = chip.Family(),
                            .record = options.record,
                            .milliseconds_per_test = static_cast<uint64_t>(options.limits.time_per_call.count()),
                            .memory_mib = options.limits.memory_mib};
  std::vector<TestResult> tests = RunTestProgram(built.program, request, {collector.Environment()});
  Merge(std::move(tests), file.tests);
  file.programs[chip.Family()] = built.program;
  if (options.coverage) collector.AddTo(result.coverage, built, result.op.root);
}

}  // namespace

OperatorTests RunOperatorTests(const OperatorFolder& op, const TestOptions& options, Builder& builder) {
  OperatorTests result{.op = op};
  for (const std::filesystem::path& path : FindTestFiles(op.path)) {
    if (options.chip && !IsTestFileFor(path, op, *options.chip)) continue;
    TestFileResult file{.file = path};
    const std::vector<PlatformProfile> chips = options.chip ? std::vector{*options.chip} : ChipsForTestFile(path, op);
    if (chips.empty()) {
      file.cause = "unknown chip";
      file.error = path.string() + ": no built-in chip has this architecture; give the chip's INI file with --profile";
    }
    for (const PlatformProfile& chip : chips) {
      try {
        RunOnChip(chip, options, builder, file, result);
        if (std::ranges::none_of(file.tests, &TestResult::Failed)) break;
      } catch (const HarnessError& error) {
        if (!file.cause.empty()) continue;
        const auto* build_error = dynamic_cast<const BuildError*>(&error);
        file.cause = build_error != nullptr ? build_error->Cause() : "a tool failed";
        file.error = error.what();
      }
    }
    if (!file.programs.empty()) file.cause = file.error = "";
    result.files.push_back(std::move(file));
  }
  return result;
}

}  // namespace tilecheck
