// The whole gate on one operator: its own cases, a short fuzzing run, and the baseline's verdict on what they find.
#pragma once

#include "tools/baseline/baseline.h"
#include "tools/cli/gate.h"
#include "tools/report/junit.h"
#include "tools/report/run_summary.h"

namespace tilecheck {

struct CheckSettings {
  GateSettings gate{};
  double fuzz_seconds = 0;  ///< Shared between the chips, like `fuzz_runs`. With both 0 there is no fuzzing.
  uint64_t fuzz_runs = 0;
  Baseline baseline{};
  bool update_baseline = false;  ///< Accept every finding as known.
};

/// One operator's part of every report.
struct CheckedOperator {
  ExitStatus verdict = ExitStatus::kClean;
  std::string text{};
  std::string json{};
  JunitSuite junit{};
  OperatorSummary summary{};
  std::vector<TrackedFinding> findings{};
  /// What should take the place of the baseline's entries for this folder and type. Unset if it was not fully checked.
  std::optional<Baseline> baseline{};
  std::string baseline_folder{};
  std::string op{};

  TILECHECK_FIELDS(verdict, text, json, junit, summary, findings, baseline, baseline_folder, op)
};

/// Bad input and a failed build are verdicts, not exceptions, so that the rest of a tree is still checked.
CheckedOperator CheckOperator(const std::filesystem::path& folder, const CommonOptions& options,
                              const CheckSettings& settings);

CheckedOperator NotChecked(const std::filesystem::path& folder, const std::string& error, ExitStatus verdict);

}  // namespace tilecheck
