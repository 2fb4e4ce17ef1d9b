// Tells the user how to help a search that the operator let through too little.
#pragma once

#include <filesystem>
#include <optional>

#include "tools/app/session/test_subject.h"
#include "tools/report/run_report.h"

namespace tilecheck {

/// If under 5% of the cases were accepted, adds a note with the commonest reason and the deepest rejection. That case
/// is written into `folder` for the user to finish, and named in `figures`.
void AdviseIfLittleWasAccepted(const TestSubject& op, const PlatformProfile& chip,
                               const std::optional<DeepestRejection>& deepest, const std::filesystem::path& folder,
                               SearchFigures& figures, OperatorResult& result);

}  // namespace tilecheck
