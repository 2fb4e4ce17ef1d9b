// Builds and runs all the existing tiling tests of one operator.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "harness/isolation/worker.h"
#include "tools/build/coverage/line_coverage.h"
#include "tools/build/host/builder.h"
#include "tools/runners/gtest/test_program.h"

namespace tilecheck {

struct TestOptions {
  std::optional<PlatformProfile> chip{};  ///< The only chip to run on; by default each file's own.
  std::string filter = "*";
  Limits limits{};
  bool drop_in = false;
  bool coverage = false;
  bool record = false;
};

struct TestFileResult {
  std::filesystem::path file{};
  std::vector<TestResult> tests{};
  std::map<std::string, std::filesystem::path> programs{};  ///< By chip family.
  std::string cause{};                                      ///< Why it ran on no chip; empty if it ran.
  std::string error{};
};

struct OperatorTests {
  OperatorFolder op{};
  std::vector<TestFileResult> files{};
  std::vector<std::string> notes{};
  LineCoverage coverage{};
};

/// Each file is a program of its own, so that one which does not build stops no other. It runs on its chips in turn
/// until every test has passed on one. A build error is part of the result.
OperatorTests RunOperatorTests(const OperatorFolder& op, const TestOptions& options, Builder& builder);

}  // namespace tilecheck
