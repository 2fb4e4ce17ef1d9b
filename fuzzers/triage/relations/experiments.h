// Tests a candidate relation by breaking it in an accepted case and running the operator. See learn.h.
#pragma once

#include "fuzzers/triage/relations/learn.h"

namespace tilecheck {

class Experiments {
 public:
  /// Borrows both. `known` may grow meanwhile.
  Experiments(const RunCase& run, const Relations& known) : run_(run), known_(known) {}

  /// Whether the operator behaves as the candidate's evidence says: it refuses what breaks a relation of kChecks, and
  /// is blind to what breaks one of kSeeds. False too once the budget of runs is spent.
  bool Supports(const Relation& candidate, const std::vector<Case>& examples);

 private:
  bool IsChecked(const Relation& candidate, const Case& example);
  bool IsIgnored(const Relation& candidate, const Case& seed);
  bool Refuses(const Relation& candidate, const Case& changed);
  Outcome Run(const Case& bound_case);

  const RunCase& run_;
  const Relations& known_;
  size_t runs_ = 0;
};

}  // namespace tilecheck
