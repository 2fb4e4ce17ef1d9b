// An operator's kernel, as the use cases see it. Their unit tests put a fake one in its place.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "fakers/device/machine/launch.h"
#include "harness/model/outcome.h"
#include "harness/model/platform_profile.h"

namespace tilecheck {

struct KernelOptions {
  uint64_t budget = kFullKernelBudget;
  bool trace = false;
};

/// What a picture of a plan shows.
struct KernelTrace {
  struct Buffer {
    std::string name;
    device::Span span;
    device::Space memory = device::Space::kUb;
  };
  std::vector<device::Region> regions{};
  std::vector<device::TracedAccess> accesses{};
  std::vector<Buffer> buffers{};
  std::vector<device::Fault> faults{};
};

/// Use it on one thread.
class KernelRunner {
 public:
  virtual ~KernelRunner() = default;

  /// Why the model covers no plan of this kernel, as far as that shows without compiling; or "".
  virtual std::string WhyNotCovered() const = 0;

  /// Builds what every variant needs, which the first would otherwise wait for.
  virtual void BuildCommonPart() const = 0;

  /// Whether the outcome's plan can be run without building anything.
  virtual bool IsBuiltFor(const Case& bound_case, const Outcome& outcome) const = 0;

  /// Sets `outcome.kernel` and adds the kernel's faults, which are not judged yet. It builds the variant that the plan
  /// needs, if that is new. Without `options.trace`, the result has no accesses and no buffers.
  virtual KernelTrace Observe(const PlatformProfile& profile, const Case& bound_case, Outcome& outcome,
                              const KernelOptions& options) = 0;

  /// A runner for another thread, which shares what is built. This may be called on any thread.
  virtual std::unique_ptr<KernelRunner> Twin() const = 0;
};

}  // namespace tilecheck
