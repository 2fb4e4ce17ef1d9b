// What came of running an operator's kernel under one plan. docs/kernels.md explains the run.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "harness/model/fields.h"

namespace tilecheck {

enum class KernelStatus : uint8_t {
  kRan,      ///< Every address that the kernel used follows from the plan and the case.
  kInexact,  ///< The run came to depend on something that the model does not know. What it found after that only warns.
  kSkipped,
};

/// The global memory that one core moved.
struct CoreTraffic {
  uint64_t bytes_read = 0;
  uint64_t bytes_written = 0;

  bool operator==(const CoreTraffic&) const = default;
  TILECHECK_FIELDS(bytes_read, bytes_written)
};

struct KernelRun {
  KernelStatus status = KernelStatus::kSkipped;
  std::string reason{};              ///< Why the run is inexact or skipped, and what would help.
  uint64_t ub_peak_bytes = 0;        ///< The most of the Unified Buffer that any core allocated.
  uint64_t ub_bytes = 0;             ///< How much of it a core may use under this plan.
  std::vector<CoreTraffic> cores{};  ///< By block index.
  /// Whether it was skipped because the plan launches nothing, so that nothing went untested.
  bool nothing_to_run = false;

  TILECHECK_FIELDS(status, reason, ub_peak_bytes, ub_bytes, cores, nothing_to_run)
};

inline std::string ToString(KernelStatus status) {
  if (status == KernelStatus::kRan) return "ran";
  return status == KernelStatus::kInexact ? "inexact" : "skipped";
}

}  // namespace tilecheck
