// The use case `replay`: runs a saved finding again, or turns it into a regression case.
#pragma once

#include <optional>
#include <string>

#include "tools/app/session/backend.h"
#include "tools/app/spec/run_spec.h"
#include "tools/report/run_report.h"

namespace tilecheck {

struct ReplayRequest {
  std::filesystem::path file{};
  RunSpec overrides{};             ///< What it sets replaces what the finding saved.
  std::filesystem::path add_to{};  ///< A case file that gets the finding's cases, if not empty.
};

struct ReplayResult {
  std::string op{};
  std::string folder{};  ///< The operator that was tried.
  std::string profile{};
  FindingKind saved_kind = FindingKind::kCrash;
  std::vector<Case> cases{};
  std::optional<Finding> finding{};     ///< Set if the saved finding still shows.
  std::optional<Outcome> instead{};     ///< Otherwise, what becomes of the last case now.
  std::vector<Finding> other_faults{};  ///< What else is wrong with the cases.
  RunReport report{};                   ///< It has the commit of the checkout that was tried.
};

/// Throws InputError if the file is wrong or its operator cannot be found, and HarnessError if the finding cannot be
/// judged, as when its property is gone.
ReplayResult Replay(const ReplayRequest& request, Backend& backend);

}  // namespace tilecheck
