// The kernel check: runs an operator's kernel under the plan of an accepted case, and reports what the kernel
// does wrong. docs/kernels.md explains it.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "harness/model/direct_launch.h"
#include "harness/model/kernel_kinds.h"
#include "harness/model/outcome.h"
#include "harness/model/platform_profile.h"
#include "tools/build/kernel/kernel_builder.h"
#include "tools/runners/kernel_check/kernel_places.h"
#include "tools/runners/kernel_check/kernel_runner.h"
#include "tools/runners/kernel_check/runner_process.h"

namespace tilecheck {

class KernelCheck final : public KernelRunner {
 public:
  explicit KernelCheck(std::shared_ptr<KernelBuilder> builder);

  std::string WhyNotCovered() const override { return builder_->WhyNotCovered(); }
  void BuildCommonPart() const override { builder_->BuildCommonPart(); }
  bool IsBuiltFor(const Case& bound_case, const Outcome& outcome) const override;
  KernelTrace Observe(const PlatformProfile& profile, const Case& bound_case, Outcome& outcome,
                      const KernelOptions& options) override;
  std::unique_ptr<KernelRunner> Twin() const override { return std::make_unique<KernelCheck>(builder_); }

 private:
  /// `direct` is null for the one launch that a runtime makes of a plan.
  KernelTrace ObserveLaunch(const PlatformProfile& profile, const Case& bound_case, Outcome& outcome,
                            const KernelOptions& options, const DirectLaunch* direct);
  KernelTrace Run(const BuiltKernel& kernel, const PlatformProfile& profile, const Case& bound_case, Outcome& outcome,
                  const KernelOptions& options, const DirectLaunch* direct);
  Finding FindingOf(const device::Fault& fault, const device::Launch& launch, const BuiltKernel& kernel,
                    const Outcome& outcome);

  std::shared_ptr<KernelBuilder> builder_;
  RunnerProcess runner_;
  KernelPlaces places_;
};

}  // namespace tilecheck
