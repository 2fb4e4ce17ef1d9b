// A brief search for a likelier input that reaches a known fault.
//
// The main search often meets a fault first on an odd input, although an ordinary one would do. Two steps are tried.
// First the oddities are taken out one by one: relations are restored, and each extreme size is replaced by a model's.
// Then the generator is run from the best case so far, with "shows the fault" in the place of "is accepted", so that it
// learns which parts of the case the fault needs and is free to vary the others.
#pragma once

#include <functional>
#include <optional>

#include "fuzzers/generation/generator.h"
#include "fuzzers/triage/case_judge.h"

namespace tilecheck {

/// Runs a bound case, and returns the fault that is looked for if the case shows it, as Rate judges it.
using ShowFault = std::function<std::optional<Finding>(const Case&)>;

/// `start`, or a case whose finding Outranks it. Calls `show` at most `max_runs` times.
FaultyCase FindLikelierCase(FaultyCase start, const OpSignature& signature, const PlatformProfile& profile,
                            const GeneratorHints& hints, const ShowFault& show, size_t max_runs);

}  // namespace tilecheck
