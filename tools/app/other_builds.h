// The checks that need a second build of the operator: one without instrumentation, and one in which variables that
// were never set hold a pattern.
#pragma once

#include <vector>

#include "fuzzers/search/target/harvest.h"
#include "harness/contract/relations/relation.h"
#include "harness/model/reproducer.h"
#include "tools/app/session/test_subject.h"

namespace tilecheck {

/// Instrumentation makes a long loop look endless. If the finding is a hang, and the case ends within `--timeout` in
/// an optimised build, the finding becomes a warning.
void ConfirmHang(TestSubject& op, const PlatformProfile& chip, const Case& bound_case, Finding& finding);

/// Confirms the hangs of a thorough run's outcome, and adds a finding if its plan depends on a variable that was never
/// set.
void ConsultOtherBuilds(TestSubject& op, const PlatformProfile& chip, const Case& bound_case, Outcome& outcome);

/// Runs the case in a fresh process, and then consults the other builds.
Outcome RunWithAllChecks(TestSubject& op, const PlatformProfile& chip, const Case& bound_case);

/// For each output that depends on a variable that was never set, the likeliest case of the corpus that shows it,
/// shrunk.
std::vector<Reproducer> FindUninitialisedInCorpus(TestSubject& op, const PlatformProfile& chip,
                                                  const std::vector<CorpusEntry>& corpus, const Relations& relations);

}  // namespace tilecheck
