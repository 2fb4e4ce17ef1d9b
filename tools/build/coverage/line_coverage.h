// Which lines ran in programs built with Flavour::kCoverage.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <set>
#include <string>

#include "harness/files/scratch_folder.h"
#include "tools/build/host/builder.h"

namespace tilecheck {

struct FileCoverage {
  std::set<int> lines;  ///< Those that hold code.
  std::set<int> hit;
};

/// By canonical path.
using LineCoverage = std::map<std::filesystem::path, FileCoverage>;

struct LineCount {
  size_t hit = 0;
  size_t total = 0;
};

/// Over the files under `folder`.
LineCount CountLines(const LineCoverage& coverage, const std::filesystem::path& folder);

/// Collects the counts of any number of runs, apart from those of other collectors.
class CoverageCollector {
 public:
  /// The NAME=value setting that a program needs in its environment to be counted.
  std::string Environment() const;

  /// Adds what the runs so far hit in the program's tiling sources, and in their headers, under `root`. A program
  /// writes its counts when it ends. Throws HarnessError if gcov fails.
  void AddTo(LineCoverage& coverage, const BuiltOperator& built, const std::filesystem::path& root) const;

 private:
  ScratchFolder counts_;
};

}  // namespace tilecheck
