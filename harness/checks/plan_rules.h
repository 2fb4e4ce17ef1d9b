// What CANN's runtimes, and the operator's own kernel, demand of a plan that tiling accepted.
#pragma once

#include "harness/model/kernel_facts.h"
#include "harness/model/outcome.h"
#include "harness/model/platform_profile.h"

namespace tilecheck {

class PlanRules {
 public:
  PlanRules(const PlatformProfile& profile, KernelFacts kernel, const CallFacts& calls = {});

  /// Adds a finding to `outcome` for each rule that it breaks. It allocates nothing when there is none.
  void Apply(Outcome& outcome) const;
  /// The one rule that needs the case too: that the workspace fits in the chip's memory.
  void CheckWorkspaceFits(const Case& bound_case, Outcome& outcome) const;

 private:
  void CheckLaunch(Outcome& outcome) const;
  void CheckKernel(Outcome& outcome) const;

  uint64_t cores_;
  uint64_t memory_bytes_;
  KernelFacts kernel_;
  bool kernel_lacks_simt_;
};

}  // namespace tilecheck
