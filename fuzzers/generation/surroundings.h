// What a call depends on beside its tensors and attributes: its route, the sizes of its communication groups, and its
// environment. Groups and variables are varied once the operator has been seen to ask for them.
#pragma once

#include <set>

#include "fuzzers/generation/chooser.h"
#include "harness/model/outcome.h"
#include "harness/model/signature.h"

namespace tilecheck {

class Surroundings {
 public:
  /// Borrows the signature.
  explicit Surroundings(const OpSignature& signature) : calls_(signature.calls) {}

  void Observe(const Outcome& outcome);

  /// Now and then changes one of them. The case then names a route, unless the operator has only that of graphs.
  void Vary(Chooser& chooser, Case& test_case) const;

 private:
  const CallFacts& calls_;
  std::set<std::string> variables_;
  std::set<std::string> groups_;
};

/// The case with one stated group size or variable left out, for each of them.
std::vector<Case> WithPlainerSurroundings(const Case& test_case);

}  // namespace tilecheck
