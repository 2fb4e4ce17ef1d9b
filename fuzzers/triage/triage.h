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
  bool cut_short = false;                   ///< An interruption left some suspects untried.
  std::optional<DeepestRejection> deepest_rejection{};  ///< With its location.
};

/// LearnRelations, with the operator in this worker.
Relations LearnRelations(Worker& worker, const OpSignature& signature, const RelationSources& sources);

/// Confirms and judges each suspect in a fresh process, looks for a likelier input that shows it, and shrinks that.
/// Then looks for what a search cannot see: unset variables and state that leaks between the cases of the corpus, and
/// dtype columns that were never accepted. Once Interrupted(), it stops shrinking, and soon stops altogether.
TriageResult Triage(const TriageSubject& subject, const FuzzReport& report,
                    const std::vector<Suspect>& kernel_suspects);

}  // namespace tilecheck
