// Draws a plan as the kernel carried it out.
#pragma once

#include <string>

#include "tools/runners/kernel_check/kernel_check.h"

namespace tilecheck {

struct PicturedPlan {
  std::string title;
  const Outcome& outcome;
  const KernelTrace& trace;  ///< From a run with KernelOptions::trace.
};

/// An SVG document with the plans one below the other. Each has a panel for every tensor, with its bytes from left to
/// right and the cores from top to bottom, then a bar for the UB. Faults are framed in red and listed.
std::string DrawPlans(const std::vector<PicturedPlan>& plans);

}  // namespace tilecheck
