// What is known of an operator's real calls on one chip.
#pragma once

#include <vector>

#include "harness/contract/relations/relation.h"
#include "harness/model/case.h"

namespace tilecheck {

/// It follows from the operator's files alone. It never depends on the command, on its seed, or on what a search has
/// met, so a case gets the same verdict in every run.
struct Knowledge {
  std::vector<Case> given{};     ///< The calls that users wrote or recorded, bound.
  std::vector<Case> explored{};  ///< The accepted calls of a short search that is the same every time.
  Relations relations{};         ///< Learned from both.
};

}  // namespace tilecheck
