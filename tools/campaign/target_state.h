// What a campaign knows of one operator on one chip, and how a slice of fuzzing adds to it.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "harness/files/finding_file.h"
#include "tools/report/tracked_finding.h"

namespace tilecheck {

struct SourceCoverage {
  std::string file{};
  uint64_t covered = 0;
  std::vector<uint64_t> uncovered{};  ///< Line numbers.

  TILECHECK_FIELDS(file, covered, uncovered)
};

/// What an accepted case of the corpus was given.
struct PlanPoint {
  uint64_t input_bytes = 0;
  uint64_t tiling_key = 0;
  uint64_t block_dim = 0;
};

/// What the corpus reaches in the sources as they were at the latest slice.
struct Reach {
  uint64_t edges = 0;
  std::set<uint64_t> tiling_keys{};
  uint64_t declared_keys = 0;  ///< 0 if the kernel's keys are not known.
  std::vector<SourceCoverage> sources{};
  std::vector<PlanPoint> plans{};
  std::vector<std::string> notes{};

  uint64_t CoveredLines() const;
  uint64_t TotalLines() const;

  TILECHECK_FIELDS(edges, tiling_keys, declared_keys, sources, plans, notes)
};

/// "78 of 80 lines, 4 tiling keys", or edges where no lines were counted.
std::string ToString(const Reach& reach);

/// One slice, or all the slices of a run that is over.
struct Progress {
  uint64_t run = 0;
  double seconds = 0;
  uint64_t executions = 0;
  uint64_t accepted = 0;
  uint64_t covered_lines = 0;
  uint64_t total_lines = 0;
};

struct KeptFinding {
  TrackedFinding tracked{};
  std::vector<Case> cases{};  ///< What reproduces it; none once it is fixed.
  uint64_t first_run = 0;
  uint64_t fixed_run = 0;  ///< 0 while it reproduces.

  TILECHECK_FIELDS(tracked, cases, first_run, fixed_run)
};

struct SliceResult {
  Progress progress{};
  Reach reach{};
  std::vector<Case> corpus{};  ///< Pruned, and takes the place of the one that the slice started from.
  std::vector<KeptFinding> findings{};
  std::set<std::string> rechecked{};  ///< The ids of earlier findings whose cases were run again.

  TILECHECK_FIELDS(progress, reach, corpus, findings, rechecked)
};

/// Names a case by its contents, so that corpora merge by name.
std::string CorpusName(const Case& test_case);

struct TargetState {
  // Given by the command line, not stored.
  std::string key{};  ///< Its folder in the store, the same wherever the repository is checked out.
  std::string op{};
  std::filesystem::path folder{};
  std::vector<std::filesystem::path> with{};
  PlatformProfile profile{};

  uint64_t revision = 0;  ///< Counts the changes, so that the later of two copies is known.
  std::string error{};    ///< Why it could not be fuzzed in this run.
  Reach reach{};
  std::vector<Progress> history{};
  std::vector<Case> corpus{};
  std::vector<KeptFinding> findings{};

  /// Drops the findings that an earlier run reported as fixed, and sums up the slices of earlier runs.
  void BeginRun(uint64_t run);

  /// Takes in a slice that started from the cases named in `started_from`; other slices may have ended since.
  /// Returns whether it reached anything new.
  bool Merge(SliceResult slice, const std::set<std::string>& started_from, uint64_t run);

  /// The sum of this run's slices.
  Progress Total(uint64_t run) const;
};

}  // namespace tilecheck
