// What came of running an operator's kernel under one plan. docs/kernels.md explains the run.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "harness/model/fields.h"

namespace tilecheck {

/// In the device model's events. It is enough for 2^32 elements that move in tiles. Using it up takes about a minute.
constexpr uint64_t kFullKernelBudget = 400'000'000;

enum class KernelStatus : uint8_t {
  kRan,      ///< Every address that the kernel used follows from the plan and the case.
  kInexact,  ///< A part of the run was not checked. The faults that were found in the rest stand.
  kSkipped,  ///< The model does not cover this kind of kernel or call, or the plan launches nothing.
  kFailed,   ///< The kernel should have run, but it could not be built or started.
};

/// What one core did.
struct CoreWork {
  uint64_t bytes_read = 0;  ///< Of global memory.
  uint64_t bytes_written = 0;
  bool is_cube = false;
  uint64_t multiply_adds = 0;  ///< The sum of m * k * n over a cube core's multiplications.
  /// The same in whole fractals, which is what the cube unit spends its time on.
  uint64_t padded_multiply_adds = 0;

  bool operator==(const CoreWork&) const = default;
  TILECHECK_FIELDS(bytes_read, bytes_written, is_cube, multiply_adds, padded_multiply_adds)
};

/// How much of one of the cube core's memories a plan takes.
struct MemoryUse {
  std::string name{};
  uint64_t peak_bytes = 0;  ///< The most that any core wrote of it.
  uint64_t bytes = 0;

  TILECHECK_FIELDS(name, peak_bytes, bytes)
};

struct KernelRun {
  KernelStatus status = KernelStatus::kSkipped;
  std::string reason{};        ///< Why the run is not exact, and what would help.
  uint64_t ub_peak_bytes = 0;  ///< The most of the Unified Buffer that any core allocated.
  uint64_t ub_bytes = 0;       ///< How much of it a core may use under this plan.
  /// By block index. In a mixed launch each block has its cube core, and then its vector cores.
  std::vector<CoreWork> cores{};
  std::vector<MemoryUse> cube_memories{};  ///< Empty if the launch has no cube cores.
  /// Whether it was skipped because the plan launches nothing, so that nothing went untested.
  bool nothing_to_run = false;
  std::string pair{};   ///< The plan's tiling key and dtypes, as KernelPairOf names them.
  uint64_t events = 0;  ///< How much of its budget the run used.
  bool out_of_budget = false;
  bool whole_variant_unusable = false;  ///< It did not start, and would not for any other plan of this pair.

  /// Whether the kernel ran at all.
  bool Started() const { return status == KernelStatus::kRan || status == KernelStatus::kInexact; }

  TILECHECK_FIELDS(status, reason, ub_peak_bytes, ub_bytes, cores, cube_memories, nothing_to_run, pair, events,
                   out_of_budget, whole_variant_unusable)
};

inline std::string ToString(KernelStatus status) {
  if (status == KernelStatus::kRan) return "ran";
  if (status == KernelStatus::kFailed) return "failed";
  return status == KernelStatus::kInexact ? "inexact" : "skipped";
}

}  // namespace tilecheck
