#include "tools/app/kernel_runs.h"

#include <fmt/format.h>

#include <algorithm>

#include "fuzzers/search/kernel/beside_fuzzer.h"
#include "fuzzers/search/kernel/kernel_triage.h"
#include "harness/files/text_file.h"
#include "harness/model/names.h"
#include "harness/profiles/builtin_profiles.h"
#include "tools/app/seeds.h"
#include "tools/app/tracking.h"
#include "tools/report/text.h"
#include "tools/runners/kernel_check/picture.h"

namespace tilecheck {

KernelTrace ConsultKernel(TestSubject& op, const PlatformProfile& chip, const Case& bound_case, Outcome& outcome,
                          const KernelOptions& options) {
  if (op.Spec().no_kernel) return {};
  return op.Programs().KernelOf(op.Open(chip)).Judge(chip, bound_case, outcome, options);
}

void DrawKernelFindings(TestSubject& op, const PlatformProfile& chip, std::span<TrackedFinding> findings) {
  for (TrackedFinding& tracked : findings) {
    if (!IsKernelKind(tracked.finding.kind)) continue;
    const Case& call = tracked.cases.at(0);
    Outcome outcome = op.Open(chip).worker->Run(call, Depth::kQuick);
    const KernelTrace trace = ConsultKernel(op, chip, call, outcome, {.trace = true});
    tracked.picture = ValidUtf8(DrawPlans({{fmt::format("On {}: {}", chip.name, ToString(call)), outcome, trace}}));
  }
}

void ListKernelRuns(const TestSubject& op, const KernelTally& tally, OperatorResult& result) {
  result.kernel.Add(tally);
  for (const std::string& reason : tally.skip_reasons) {
    result.LeaveUntested(
        {Untested::What::kCheck, "kernel", "the kernel was skipped: " + reason, op.Spec().require_kernel});
  }
  if (tally.variants_not_built == 0) return;
  result.LeaveUntested({Untested::What::kCheck, "kernel",
                        "the search ended before the kernel was built for every key and dtype that it reached; search "
                        "for longer, or again, since what was built is kept"});
}

void ListKernelRun(const TestSubject& op, const Outcome& outcome, OperatorResult& result) {
  KernelTally tally;
  if (outcome.kernel) tally.Count(*outcome.kernel);
  ListKernelRuns(op, tally, result);
}

std::string WhyKernelCannotJudge(TestSubject& op, const PlatformProfile& chip, const std::vector<Case>& cases) {
  if (op.Spec().no_kernel) return "--no-kernel is given";
  const Instance& instance = op.Open(chip);
  for (const Case& bound_case : ThoseThatBind(cases, instance.signature)) {
    Outcome outcome = instance.worker->Run(bound_case, Depth::kQuick);
    ConsultKernel(op, chip, bound_case, outcome);
    if (outcome.kernel->status == KernelStatus::kSkipped && !outcome.kernel->nothing_to_run)
      return outcome.kernel->reason;
  }
  return op.Programs().KernelOf(instance).SharedBuilder()->WhyUnavailable();
}

std::optional<Finding> ReproduceInKernel(TestSubject& op, const PlatformProfile& chip, const Reproducer& reproducer) {
  if (const std::string reason = WhyKernelCannotJudge(op, chip, reproducer.cases); !reason.empty()) {
    throw HarnessError("the finding is the kernel's, and the kernel was skipped: " + reason);
  }
  Outcome outcome = op.Open(chip).worker->Run(reproducer.cases.back());
  ConsultKernel(op, chip, reproducer.cases.back(), outcome);
  const Finding& saved = reproducer.finding;
  const auto same = std::ranges::find_if(outcome.findings, [&](const Finding& finding) {
    return finding.kind == saved.kind && finding.subject == saved.subject;
  });
  return same == outcome.findings.end() ? std::nullopt : std::optional(*same);
}

KernelPartOfSearch::KernelPartOfSearch(TestSubject& op, const PlatformProfile& chip,
                                       std::vector<PlatformProfile> siblings)
    : op_(op) {
  if (op.Spec().no_kernel) return;
  const Instance& instance = op.Open(chip);
  const std::shared_ptr<KernelBuilder>& builder = op.Programs().KernelOf(instance).SharedBuilder();
  if (!builder->WhyUnavailable().empty()) {
    harvest_.tally.skip_reasons = {builder->WhyUnavailable()};
    return;
  }
  builder->BuildCommonPart();
  const auto start_worker = [&backend = op.ItsBackend(), built = instance.built, limits = WorkerLimits(op.Files()),
                             target = instance.target](const PlatformProfile& profile) {
    // The fuzzer itself looks into calls that are slow.
    constexpr std::chrono::milliseconds kTimePerCall{200};
    Target on_chip = target;
    on_chip.profile = profile;
    on_chip.time_per_call = std::min(target.time_per_call, kTimePerCall);
    std::shared_ptr<Worker> worker = backend.Start(built, limits);
    worker->Select(on_chip);
    return worker;
  };
  subject_ = {builder, std::move(siblings), start_worker};
  subject_->chips.insert(subject_->chips.begin(), chip);
}

FuzzReport KernelPartOfSearch::RunWithFuzzer(FuzzRequest job,
                                             const std::function<FuzzReport(const FuzzRequest&)>& fuzz) {
  if (!subject_) return fuzz(job);
  FuzzReport report;
  harvest_ =
      SearchKernelBesideFuzzer(*subject_, job.hints.relations, job.time, job.runs, [&](const std::string& plan_file) {
        job.plan_file = plan_file;
        report = fuzz(job);
      });
  return report;
}

std::vector<TrackedFinding> KernelPartOfSearch::Conclude(const Relations& relations, SearchFigures& figures,
                                                         OperatorResult& result) {
  figures.kernel = harvest_.tally;
  ListKernelRuns(op_, harvest_.tally, result);
  std::vector<TrackedFinding> findings;
  if (!subject_) return findings;
  KernelTriage triage = TriageKernelSuspects(*subject_, relations, harvest_.suspects);
  figures.unconfirmed += triage.unconfirmed;
  findings.reserve(triage.confirmed.size());
  for (auto& [reproducer, chip] : triage.confirmed) {
    findings.push_back(TrackReproducer(op_, subject_->chips[chip], std::move(reproducer)));
    DrawKernelFindings(op_, subject_->chips[chip], {&findings.back(), 1});
  }
  op_.Open(subject_->chips[0]);  // The worker must be back on the search's own chip.
  return findings;
}

PlatformProfile ChipOfFinding(const std::vector<PlatformProfile>& chips, const TrackedFinding& tracked) {
  const PlatformProfile* own = FindNamed(chips, tracked.profiles.at(0));
  return own != nullptr ? *own : FindBuiltinProfile(tracked.profiles[0]).value();
}

}  // namespace tilecheck
