// What a campaign knows of one operator on one chip, and how a slice of fuzzing adds to it.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "tools/app/spec/run_spec.h"
#include "tools/report/baseline/baseline.h"
#include "tools/report/run_report.h"

namespace tilecheck {

struct KeptFinding {
  TrackedFinding tracked{};
  uint64_t first_run = 0;
  uint64_t fixed_run = 0;  ///< 0 while it reproduces.
  /// Set for a finding that this run cannot show, since its check is left out. It is neither judged nor forgotten.
  bool dormant = false;
  /// How it was found, as its file says. A dormant finding is saved with this, and the others with the present spec.
  RunSpec found_with{};

  TILECHECK_FIELDS(tracked, first_run, fixed_run, dormant)
};

struct SliceResult {
  Progress progress{};
  Reach reach{};
  std::vector<Case> corpus{};  ///< Pruned, and takes the place of the one that the slice started from.
  std::vector<KeptFinding> findings{};
  std::set<std::string> rechecked{};               ///< The ids of earlier findings whose cases were run again.
  std::optional<std::set<std::string>> dormant{};  ///< From a slice that rechecks: the ids that cannot show.
  std::optional<BaselineEvidence> evidence{};      ///< From a slice that rechecks.
  std::vector<Rejection> rejections{};
  std::vector<Untested> not_tested{};
  KernelTally kernel{};

  TILECHECK_FIELDS(progress, reach, corpus, findings, rechecked, dormant, evidence, rejections, not_tested, kernel)
};

/// Names a case by its contents, so that corpora merge by name.
std::string CorpusName(const Case& test_case);

struct TargetState {
  // Given by the command line, not stored.
  std::string key{};  ///< Its folder in the store, the same wherever the repository is checked out.
  std::string op{};
  RunSpec spec{};
  PlatformProfile profile{};
  Baseline baseline{};  ///< Its operator's entries.
  GateLevel gate = kDefaultGate;

  uint64_t revision = 0;       ///< Counts the changes, so that the later of two copies is known.
  std::string error{};         ///< Why it could not be fuzzed in this run.
  bool has_no_tiling = false;  ///< The error is that the sources for this chip register no tiling function.
  Reach reach{};
  std::vector<Progress> history{};
  std::vector<Case> corpus{};
  std::vector<KeptFinding> findings{};
  BaselineEvidence evidence{};
  std::vector<Rejection> rejections{};  ///< Summed over this run's slices, the commonest first.
  std::vector<Untested> not_tested{};   ///< Of this run's latest slice.
  KernelTally kernel{};                 ///< Of this run's slices.

  /// Drops the findings that an earlier run reported as fixed and what it said of itself, and sums up the slices of
  /// earlier runs.
  void BeginRun(uint64_t run);

  /// Takes in a slice that started from the cases named in `started_from`; other slices may have ended since.
  /// Returns whether it reached anything new.
  bool Merge(SliceResult slice, const std::set<std::string>& started_from, uint64_t run);

  /// The sum of this run's slices.
  Progress Total(uint64_t run) const;
};

}  // namespace tilecheck
