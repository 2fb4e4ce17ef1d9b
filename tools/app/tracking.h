// Turns what a case shows into findings that are followed from run to run, and saves them for `replay`.
#pragma once

#include <optional>
#include <vector>

#include "harness/model/reproducer.h"
#include "tools/app/session/test_subject.h"
#include "tools/report/run_report.h"

namespace tilecheck {

TrackedFinding TrackReproducer(const TestSubject& op, const PlatformProfile& chip, Reproducer reproducer);

/// Writes the finding's file into `folder`, and fills in its path and its replay command.
void SaveFinding(const TestSubject& op, const PlatformProfile& chip, const std::filesystem::path& folder,
                 TrackedFinding& tracked);

/// Where an operator's findings are saved if the user names no folder.
std::filesystem::path FindingsInCache(const TestSubject& op);

/// A report that says when and where it was made, for an operator or a tree at `path`.
RunReport BeginReport(RunReport::Command command, const std::filesystem::path& path);

/// A result that names the operator and its first tiling source.
OperatorResult BeginResult(const TestSubject& op);

}  // namespace tilecheck
