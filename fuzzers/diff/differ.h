// Finds the smallest inputs on which two builds of an operator, or two profiles, give different outcomes.
#pragma once

#include <string>
#include <vector>

#include "fuzzers/generation/generator.h"
#include "harness/isolation/worker.h"

namespace tilecheck {

/// A worker with its operator and profile selected.
struct DiffSide {
  Worker& worker;
  const OpSignature& signature;
  const PlatformProfile& profile;
};

struct Divergence {
  std::string field;  ///< The first output that differs, without array indexes.
  size_t count = 0;   ///< How many of the inputs differ first in it.
  Case smallest{};    ///< Bound for `after`.
  std::vector<Difference> differences{};
};

struct DiffReport {
  size_t compared = 0;  ///< Inputs that both sides could be given and that are in contract for at least one.
  size_t accepted = 0;  ///< Those of them that both accept.
  std::vector<Divergence> divergences{};
};

/// Compares `cases`, which are bound for `after`, and then `runs` generated ones. The two workers must be distinct.
/// Outputs that differ between two runs of one side, such as random seeds, are ignored.
DiffReport Diff(const DiffSide& before, const DiffSide& after, const std::vector<Case>& cases, size_t runs,
                uint64_t seed, const GeneratorHints& hints = {});

}  // namespace tilecheck
