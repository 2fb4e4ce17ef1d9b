// How likely production is to see an input.
#pragma once

#include <fmt/format.h>

#include <iterator>

#include "harness/model/outcome.h"

namespace tilecheck {

/// Records why the input is out of contract, unless the outcome has a reason already.
template <class... Arguments>
void Breach(Outcome& outcome, fmt::format_string<Arguments...> reason, Arguments&&... arguments) {
  if (!outcome.contract_breach.empty()) return;
  fmt::format_to(std::back_inserter(outcome.contract_breach), reason, std::forward<Arguments>(arguments)...);
}

struct CallLimits {
  uint64_t memory_bytes;
  bool launches_when_empty = false;  ///< The operator asks to be tiled even when all its outputs are empty.
};

/// Sets the outcome's class from the case's inputs, the outcome's outputs and any breach recorded so far.
void Classify(const CallLimits& limits, const std::vector<Port>& inputs, Outcome& outcome);

}  // namespace tilecheck
