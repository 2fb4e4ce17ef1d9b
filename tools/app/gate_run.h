// What the steps of `check` on one operator share: their settings, and the results so far.
#pragma once

#include <filesystem>
#include <map>

#include "tools/app/search.h"
#include "tools/report/baseline/baseline.h"

namespace tilecheck {

struct GateSettings {
  std::filesystem::path golden{};  ///< Empty for the default folder.
  bool update = false;             ///< Record goldens in place of comparing.
  bool prune = false;              ///< With `update`, also remove goldens that have no case.
  uint64_t property_runs = 1000;   ///< Cases per property and chip.
  SearchBudget fuzzing{};          ///< Shared between the chips. With no limit at all, there is no fuzzing.
  std::filesystem::path out{};     ///< Where findings are saved. If empty, they go to the cache.
  Baseline baseline{};
  bool update_baseline = false;  ///< Accept every finding as known.
  /// How long after an operator's start its kernel may still be built for more keys and dtypes.
  std::chrono::duration<double> time_for_builds = std::chrono::hours(1);

  bool Fuzzes() const { return fuzzing.time.count() > 0 || fuzzing.runs > 0; }
};

/// The gate repeats, so its seed is fixed unless one is given.
constexpr uint64_t kDefaultGateSeed = 1;

/// The gate's work on one operator so far.
struct GateRun {
  struct Found {
    TrackedFinding tracked;
    size_t test;  ///< Which of the result's tests shows it.
  };

  std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
  OperatorResult result{};
  std::vector<Found> found{};
  std::map<std::string, PlatformProfile> chips{};  ///< Those on which something ran, by name.

  /// Adds a test that ran on `chip`, with the findings that it shows.
  void Add(GateTest test, const PlatformProfile& chip, std::vector<TrackedFinding> findings);
};

}  // namespace tilecheck
