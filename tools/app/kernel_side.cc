#include "tools/app/kernel_side.h"

#include <fmt/format.h>

#include "fuzzers/search/kernel/beside_fuzzer.h"
#include "harness/files/text_file.h"
#include "tools/app/chip_observer.h"
#include "tools/app/long_step.h"
#include "tools/app/seeds.h"
#include "tools/app/tracking.h"
#include "tools/campaign/child_pool.h"

namespace tilecheck {
namespace {

std::filesystem::path LeftOverFile(const TestSubject& op, const PlatformProfile& chip) {
  return FindingsInCache(op) / "pairs-left" / (SafeFileName(op.Type() + "-" + chip.name) + ".json");
}

void SaveLeftOver(const std::filesystem::path& file, std::vector<Case> cases) {
  for (size_t i = 0; i < cases.size(); ++i) cases[i].name = fmt::format("pair-{}", i + 1);
  if (!cases.empty()) return WriteFileAtomically(file, FormatCaseFile({.cases = std::move(cases)}));
  std::error_code was_absent;
  std::filesystem::remove(file, was_absent);
}

}  // namespace

KernelHarvest FuzzWithKernel(TestSubject& op, const std::vector<PlatformProfile>& chips, FuzzRequest job,
                             std::chrono::milliseconds time_for_builds, const std::optional<SearchDeadline>& deadline,
                             const std::function<void(const FuzzRequest&)>& fuzz) {
  KernelHarvest harvest{.tally = {.left_out = op.Files().WhyKernelIsLeftOut()}};
  const Instance& instance = op.Open(chips[0]);
  const KernelRunner* kernel = harvest.tally.left_out.empty() ? &op.Programs().KernelOf(instance) : nullptr;
  if (kernel == nullptr || !kernel->WhyNotCovered().empty()) {
    if (kernel != nullptr) harvest.tally.skip_reasons = {kernel->WhyNotCovered()};
    fuzz(job);
    return harvest;
  }
  {
    const LongStep step(op.ItsBackend(), "building the kernel's headers for " + chips[0].name);
    const BuildClock::Span building(op.Programs().Builds());
    kernel->BuildCommonPart();
  }
  const ObserverFactory start = SeparateObservers(op, chips[0]);
  KernelSubject subject{chips.size(), [&](size_t chip) { return start(chips[chip]); }, job.hints.relations};
  const std::filesystem::path left_over = LeftOverFile(op, chips[0]);
  if (std::filesystem::exists(left_over))
    subject.left_over = ThoseThatBind(ReadCaseFile(left_over).cases, instance.signature);
  const auto progress = [&](size_t started) {
    op.ItsBackend().ShowHeadway(fmt::format("{} on {}: building the kernel for each tiling key and dtypes, {} done",
                                            op.Type(), chips[0].name, started));
  };
  KernelSchedule schedule{job.time, job.runs, time_for_builds, progress, JobCount(op.Spec().jobs) > 1};
  // What the deadline leaves once the search is over is mostly for triage.
  if (deadline) schedule.time_to_settle = (deadline->Left() - job.time) / 4;
  job.time = schedule.FuzzersTime();
  harvest = SearchKernelBesideFuzzer(subject, schedule, [&](const std::string& plan_file) {
    job.plan_file = plan_file;
    fuzz(job);
  });
  op.Programs().Builds().Add(harvest.time_of_late_builds);
  op.ItsBackend().ShowHeadway("");
  SaveLeftOver(left_over, harvest.left_over);
  return harvest;
}

}  // namespace tilecheck
