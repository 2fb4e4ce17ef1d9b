// Turns the tiling calls that existing tests made into cases.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "harness/files/case_file.h"
#include "tools/runners/gtest/operator_tests.h"

namespace tilecheck {

struct CaseRemark {
  std::string name;
  std::string text;
};

struct Recording {
  CaseFile cases{};
  /// Cases that give another result than in the test once the operator's own TilingParse has run.
  std::vector<CaseRemark> differing{};
  /// Calls that no case can express, such as one with more inputs than the OpDef has.
  std::vector<CaseRemark> unusable{};
};

/// One recording for each operator type that was called, the operator's own first. Names tensors and attributes by
/// the OpDef, and runs each case as production would.
std::vector<Recording> MakeRecordings(const OperatorTests& tests, const Limits& limits);

/// Writes the cases to `path`. Cases that it already holds are kept, unless a new one has the same name.
/// Throws InputError, and changes nothing, if the file is unreadable or for another operator.
void SaveRecording(const Recording& recording, const std::filesystem::path& path);

}  // namespace tilecheck
