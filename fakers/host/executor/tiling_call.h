// The last two steps of a run, which differ between the ways in which an operator can be registered.
#pragma once

#include "fakers/host/executor/executor.h"

namespace tilecheck {

class TilingCall {
 public:
  virtual ~TilingCall() = default;

  /// Parses the compile info, unless that was done, then tiles. `outcome` has the route, the outputs and a fresh plan.
  /// Leaves the status, and the plan if the case is accepted.
  virtual void Run(const Case& bound_case, uint64_t capacity, const RunOptions& options, Outcome& outcome) = 0;
};

}  // namespace tilecheck
