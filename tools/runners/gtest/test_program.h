// Runs a built test program to its end, whatever its tests do.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tools/runners/gtest/test_events.h"

namespace tilecheck {

enum class TestStatus : uint8_t { kPassed, kSkipped, kFailed, kCrashed, kTimeout };

std::string ToString(TestStatus status);

struct TestResult {
  std::string name{};
  TestStatus status = TestStatus::kCrashed;
  std::string chip{};     ///< The family that it ran on.
  std::string details{};  ///< Unless it passed: GoogleTest's message, then the end of what the operator logged.
  std::string cause{};    ///< Unless it passed: a few words that tests which fail alike share.
  double seconds = 0;
  std::vector<TestCall> calls{};

  bool Failed() const { return status != TestStatus::kPassed && status != TestStatus::kSkipped; }
};

/// A test that crashes or hangs gets that status, and the rest run in a fresh process. Throws BuildError if the program
/// dies before its first test.
std::vector<TestResult> RunTestProgram(const std::filesystem::path& program, TestRequest request,
                                       const std::vector<std::string>& environment);

}  // namespace tilecheck
