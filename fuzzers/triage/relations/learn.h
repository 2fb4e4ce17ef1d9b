// Works out the relations that real calls of an operator keep.
//
// A *candidate* is a relation that every example keeps. Examples may agree by chance, so each candidate is then tested:
// an example is changed to break it, and the operator is run.
//
//   - If the operator refuses every such change, it checks the relation.
//   - If it takes them all and InferShape gives the same outputs, it is blind to the relation. Seeds show what callers
//     do where the operator does not look, so the relation is believed if the seeds keep it.
//   - Otherwise the number is free, as a dim that broadcasts is, and the candidate is dropped.
#pragma once

#include <functional>
#include <vector>

#include "harness/contract/relations/model_sizes.h"
#include "harness/contract/relations/relation.h"
#include "harness/model/outcome.h"

namespace tilecheck {

/// Runs a bound case.
using RunCase = std::function<Outcome(const Case&)>;

/// What relations are learned from. Cases are bound; those that the operator does not accept are passed over.
struct RelationSources {
  std::vector<Case> seeds{};  ///< Cases that people wrote or recorded. A stored corpus is not among them.
  std::vector<Case> found{};  ///< Cases that a search found.
  std::optional<ModelSizes> model{};
  BoundContract contract{};
};

/// Runs the operator a few thousand times at most. The same sources give the same result.
Relations LearnRelations(const OpSignature& signature, const RelationSources& sources, const RunCase& run);

}  // namespace tilecheck
