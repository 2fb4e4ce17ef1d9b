// The whole gate on one operator: its cases, its properties, a short search, and the baseline's verdict on them.
#pragma once

#include <optional>

#include "tools/app/gate_run.h"
#include "tools/app/selection.h"

namespace tilecheck {

struct CheckedOperator {
  OperatorResult result{};
  /// What should take the place of the baseline's entries for this folder and type. Unset if it was not fully checked.
  std::optional<Baseline> baseline{};
  std::string baseline_folder{};

  /// Whether this is a further type of a folder, for which there was nothing to run.
  bool HadNothingToRun() const { return result.tests.empty() && result.error.empty(); }

  TILECHECK_FIELDS(result, baseline, baseline_folder)
};

/// Bad input and a failed build are verdicts, not exceptions, so that the rest of a tree is still checked.
CheckedOperator CheckOperator(const SelectedOperator& selected, const GateSettings& settings, Backend& backend);

CheckedOperator NotChecked(const SelectedOperator& selected, const std::string& error, RunStatus status);

}  // namespace tilecheck
