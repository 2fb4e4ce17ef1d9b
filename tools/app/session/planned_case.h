// The cases of a file, each bound to the operator's signature on its chip.
#pragma once

#include <memory>
#include <vector>

#include "tools/app/session/test_subject.h"

namespace tilecheck {

/// A bound case, and where it came from.
struct PlannedCase {
  Case bound;
  std::shared_ptr<const PlatformProfile> profile;  ///< Many times the size of a case.
  std::filesystem::path file;
};

/// Throws InputError if the outcome shows that the case does not say enough to be run.
void RequireComplete(const PlannedCase& planned, const Outcome& outcome);

/// Binds each case on its profile: `--profile`, else the case's own, else the default. Builds what that takes.
/// Throws InputError that names the file, the case and the field.
std::vector<PlannedCase> PlanCases(TestSubject& op, const CaseFile& file, Flavour flavour = Flavour::kSanitized);

/// The cases of `--cases`, or else the operator's own. Throws InputError if there are none.
std::vector<PlannedCase> PlanAllCases(TestSubject& op, Flavour flavour = Flavour::kSanitized);

/// Runs the tiling of one planned case in a fresh process, and judges nothing. Throws InputError if the case does not
/// say enough to be run.
Outcome RunPlanned(TestSubject& op, const PlannedCase& planned, Depth depth = Depth::kThorough);

}  // namespace tilecheck
