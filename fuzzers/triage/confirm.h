// Takes the suspects of one fault to the likeliest and smallest case that shows it in a fresh process.
#pragma once

#include <optional>
#include <vector>

#include "fuzzers/generation/generator.h"
#include "fuzzers/search/target/harvest.h"
#include "harness/isolation/worker.h"
#include "harness/model/reproducer.h"

namespace tilecheck {

/// Equal for the findings of one fault: the signature, but for a hang, which is interrupted anywhere in its loop.
std::string FaultOf(const Finding& finding);

std::optional<Finding> FindFault(const Outcome& outcome, const std::string& fault);

/// A worker with its operator selected, and what is known of that operator.
struct Confirmer {
  Worker& worker;
  const OpSignature& signature;
  const PlatformProfile& profile;
  const GeneratorHints& hints;

  /// `suspects` are located findings of one fault, the most promising first. Nothing if none of them reproduces.
  std::optional<Reproducer> Confirm(const std::vector<Suspect>& suspects) const;
};

}  // namespace tilecheck
