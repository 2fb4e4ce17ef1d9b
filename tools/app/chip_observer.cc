#include "tools/app/chip_observer.h"

#include <algorithm>

#include "harness/checks/uninitialised.h"
#include "harness/contract/relations/refusal.h"
#include "harness/isolation/interrupt.h"
#include "harness/model/kernel_tally.h"
#include "tools/app/long_step.h"

namespace tilecheck {
namespace {

constexpr std::chrono::milliseconds kHurriedTimePerCall{250};

Outcome ObserveHost(Worker& worker, const Case& bound_case, const Effort& effort) {
  return effort.fresh_process ? worker.Run(bound_case, effort.depth) : worker.RunWarm(bound_case, effort.depth);
}

void ObserveKernel(KernelRunner& kernel, const PlatformProfile& chip, const Case& bound_case, const Effort& effort,
                   Outcome& outcome) {
  if (!effort.only_pair.empty() && KernelPairOf(bound_case, outcome) != effort.only_pair) return;
  if (effort.kernel == Effort::Kernel::kIfBuilt && !(outcome.Accepted() && kernel.IsBuiltFor(bound_case, outcome)))
    return;
  kernel.Observe(chip, bound_case, outcome, {.budget = effort.kernel_budget});
}

class SharingObserver final : public Observer {
 public:
  SharingObserver(TestSubject& op, const PlatformProfile& chip) : op_(op), instance_(op.Open(chip)) {}

  const OpSignature& Signature() const override { return instance_.signature; }
  const PlatformProfile& Profile() const override { return instance_.profile; }
  Worker& Host() override { return op_.Programs().Select(instance_); }

  Outcome Observe(const Case& bound_case, const Effort& effort) override {
    const bool surely_hangs = effort.expects_hang && StatusWithoutSanitizers(bound_case) == Status::kTimeout;
    Worker& worker = effort.hurried || surely_hangs ? op_.Programs().Select(instance_, kHurriedTimePerCall) : Host();
    Outcome outcome = ObserveHost(worker, bound_case, effort);
    if (NoteRefusal(instance_.contract, bound_case, outcome)) worker.Locate(outcome.findings.back());
    if (effort.other_builds) {
      for (Finding& finding : outcome.findings) {
        if (!surely_hangs) ConfirmHang(bound_case, finding);
      }
      if (outcome.Accepted()) LookForUnsetVariables(worker, bound_case, outcome);
    }
    if (effort.kernel == Effort::Kernel::kLeftOut || !op_.Files().WhyKernelIsLeftOut().empty()) return outcome;
    if (kernel_ == nullptr) kernel_ = &op_.Programs().KernelOf(instance_);
    std::optional<LongStep> building;
    std::optional<BuildClock::Span> time_to_build;
    if (effort.kernel == Effort::Kernel::kBuiltIfNew && outcome.Accepted() && kernel_->WhyNotCovered().empty() &&
        !kernel_->IsBuiltFor(bound_case, outcome)) {
      if (Interrupted()) return outcome;
      time_to_build.emplace(op_.Programs().Builds());
      building.emplace(op_.ItsBackend(), op_.Type() + ": building the kernel for " + KernelPairOf(bound_case, outcome));
    }
    ObserveKernel(*kernel_, Profile(), bound_case, effort, outcome);
    return outcome;
  }

 private:
  Status StatusWithoutSanitizers(const Case& bound_case) {
    return op_.Open(Profile(), Flavour::kOptimised).worker->Run(bound_case, Depth::kQuick).status;
  }

  // Instrumentation makes a long loop look endless. A property's code is in the instrumented build alone.
  void ConfirmHang(const Case& bound_case, Finding& finding) {
    if (finding.kind != FindingKind::kHang || finding.circumstances.Has(Circumstance::kInProperty)) return;
    if (StatusWithoutSanitizers(bound_case) > Status::kRejected) return;
    finding.circumstances.Add(Circumstance::kOnlyWhenInstrumented);
    finding.message = "the call takes longer than --timeout with instrumentation, but returns in time without it";
  }

  void LookForUnsetVariables(Worker& usual, const Case& bound_case, Outcome& outcome) {
    if (patterned_ == nullptr) patterned_ = &op_.Open(Profile(), Flavour::kPatterned);
    if (auto finding = FindUninitialised(usual, op_.Programs().Select(*patterned_), bound_case, outcome))
      outcome.findings.push_back(std::move(*finding));
  }

  TestSubject& op_;
  Instance& instance_;
  Instance* patterned_ = nullptr;
  KernelRunner* kernel_ = nullptr;
};

class SeparateObserver final : public Observer {
 public:
  SeparateObserver(OpSignature signature, Target target, std::shared_ptr<Worker> worker,
                   std::unique_ptr<KernelRunner> kernel)
      : signature_(std::move(signature)),
        chip_(target.profile),
        worker_(std::move(worker)),
        kernel_(std::move(kernel)) {
    target.time_per_call = std::min(target.time_per_call, kHurriedTimePerCall);
    worker_->Select(target);
  }

  const OpSignature& Signature() const override { return signature_; }
  const PlatformProfile& Profile() const override { return chip_; }
  Worker& Host() override { return *worker_; }

  Outcome Observe(const Case& bound_case, const Effort& effort) override {
    Outcome outcome = ObserveHost(*worker_, bound_case, effort);
    if (effort.kernel != Effort::Kernel::kLeftOut) ObserveKernel(*kernel_, chip_, bound_case, effort, outcome);
    return outcome;
  }

 private:
  OpSignature signature_;
  PlatformProfile chip_;
  std::shared_ptr<Worker> worker_;
  std::unique_ptr<KernelRunner> kernel_;
};

}  // namespace

std::unique_ptr<Observer> ObserverOn(TestSubject& op, const PlatformProfile& chip) {
  return std::make_unique<SharingObserver>(op, chip);
}

ObserverFactory SeparateObservers(TestSubject& op, const PlatformProfile& chip) {
  const Instance& instance = op.Open(chip);
  return [&backend = op.ItsBackend(), &kernel = op.Programs().KernelOf(instance), &instance,
          limits = WorkerLimits(op.Files())](const PlatformProfile& profile) {
    Target target = instance.target;
    target.profile = profile;
    return std::make_unique<SeparateObserver>(instance.signature, std::move(target),
                                              backend.Start(instance.built, limits), kernel.Twin());
  };
}

}  // namespace tilecheck
