// Turns what a fuzzing run suspects into findings that reproduce.
#pragma once

#include <vector>

#include "fuzzers/search/target/fuzz_job.h"
#include "fuzzers/triage/relations/learn.h"
#include "harness/isolation/worker.h"
#include "harness/model/reproducer.h"

namespace tilecheck {

struct TriageResult {
  std::vector<Reproducer> reproducers{};  ///< One per Finding::Signature().
  size_t unconfirmed = 0;                 ///< Faults that a fresh process did not show, which are not reported.
  Relations relations{};                  ///< Those by which the findings are rated.
  std::optional<DeepestRejection> deepest_rejection{};  ///< With its location.
};

/// LearnRelations, with the operator in this worker.
Relations LearnRelations(Worker& worker, const OpSignature& signature, const RelationSources& sources);

/// Learns the operator's relations from `sources` and the corpus. Confirms each suspect in a fresh process, looks for a
/// likelier input that shows it, and shrinks that, keeping its signature and its likelihood. Then
/// looks for state that leaks between cases of the corpus, and for dtype columns that were never accepted.
/// `worker` must have the operator and profile of the run selected.
TriageResult Triage(Worker& worker, const OpSignature& signature, const PlatformProfile& profile,
                    const FuzzReport& report, RelationSources sources);

/// Runs the cases in one fresh process and returns what shows the reproducer's finding now, if anything does. A finding
/// counts as the same if its source line has moved within its function.
std::optional<Finding> Reproduce(Worker& worker, const Reproducer& reproducer);

/// Findings that gate first, then the likelier, then errors, then by class and place.
bool ComesFirst(const Finding& finding, const Finding& other);

}  // namespace tilecheck
