// The kernel check: runs an operator's kernel under the plan of an accepted case, and judges the plan by what the
// kernel does. docs/kernels.md explains it.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "harness/model/kernel_kinds.h"
#include "harness/model/outcome.h"
#include "harness/model/platform_profile.h"
#include "tools/build/kernel/kernel_builder.h"
#include "tools/runners/kernel_check/kernel_places.h"
#include "tools/runners/kernel_check/runner_process.h"

namespace tilecheck {

/// Enough for 2^32 elements that move in tiles, and a few seconds at most.
constexpr uint64_t kFullKernelBudget = 400'000'000;

struct KernelOptions {
  uint64_t budget = kFullKernelBudget;
  bool trace = false;
  /// For a generated case: why a fault in this region of global memory may be the case's and not the plan's, or "".
  /// The region is null if the kernel followed a null pointer. Such a fault is only a warning.
  std::function<std::string(const device::Region*)> doubt{};
};

/// What a picture of a plan shows.
struct KernelTrace {
  struct Buffer {
    std::string name;
    device::Span span;
  };

  std::vector<device::Region> regions{};
  std::vector<device::TracedAccess> accesses{};
  std::vector<Buffer> buffers{};
  std::vector<device::Fault> faults{};
  uint64_t events = 0;
  bool out_of_budget = false;
};

/// Use it on one thread. Several may share a builder.
class KernelCheck {
 public:
  explicit KernelCheck(std::shared_ptr<KernelBuilder> builder);

  const std::shared_ptr<KernelBuilder>& SharedBuilder() const { return builder_; }

  /// Whether the outcome is of a case that a runtime would launch a kernel for.
  static bool Launches(const Outcome& outcome);

  /// Sets `outcome.kernel` and adds the kernel's findings. It builds the variant that the plan needs, if that is new.
  /// Without `options.trace`, the result has no accesses and no buffers.
  KernelTrace Judge(const PlatformProfile& profile, const Case& bound_case, Outcome& outcome,
                    const KernelOptions& options = {});

 private:
  KernelTrace Run(const PlatformProfile& profile, const Case& bound_case, Outcome& outcome,
                  const KernelOptions& options);
  Finding FindingOf(const device::Fault& fault, const BuiltKernel& kernel, const Outcome& outcome);

  std::shared_ptr<KernelBuilder> builder_;
  RunnerProcess runner_;
  KernelPlaces places_;
};

}  // namespace tilecheck
