// Turns what a search suspects, of the host and of the kernel, into findings that reproduce.
#pragma once

#include <optional>
#include <vector>

#include "fuzzers/search/target/fuzz_job.h"
#include "fuzzers/triage/confirm.h"
#include "fuzzers/triage/relations/learn.h"

namespace tilecheck {

struct TriageResult {
  std::vector<ConfirmedFault> confirmed{};  ///< One per Finding::Signature().
  size_t unconfirmed = 0;                   ///< Faults that a fresh process did not show, which are not reported.
  /// A suspect of each fault that the time, or an interruption, left without a verdict.
  std::vector<Suspect> unjudged{};
  bool corpus_was_examined = false;  ///< Whether there was time to look for unset variables and for leaks.
  std::optional<DeepestRejection> deepest_rejection{};  ///< With its location.
};

/// LearnRelations, with the operator in this worker.
Relations LearnRelations(Worker& worker, const OpSignature& signature, const RelationSources& sources);

/// Confirms and judges each fault in a fresh process. Then looks for what a search cannot see: unset variables and
/// state that leaks between the cases of the corpus, and dtype columns that were never accepted. Last, for as long as
/// the subject's time lasts, it looks for a likelier input for each fault, and shrinks that.
TriageResult Triage(const TriageSubject& subject, const FuzzReport& report,
                    const std::vector<Suspect>& kernel_suspects);

}  // namespace tilecheck
