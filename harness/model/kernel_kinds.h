// Tells the findings of the kernel check from those of the checks on the host.
#pragma once

#include "harness/model/outcome.h"

namespace tilecheck {

/// Whether findings of this kind come from running the kernel.
constexpr bool IsKernelKind(FindingKind kind) {
  return kind >= FindingKind::kKernelCapacity && kind <= FindingKind::kKernelCrash;
}

}  // namespace tilecheck
