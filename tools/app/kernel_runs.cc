#include "tools/app/kernel_runs.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "harness/model/kernel_kinds.h"
#include "harness/model/names.h"
#include "harness/profiles/builtin_profiles.h"
#include "tools/report/kernel_summary.h"
#include "tools/runners/kernel_check/picture.h"

namespace tilecheck {

KernelTrace TraceKernel(TestSubject& op, const PlatformProfile& chip, const Case& bound_case, Outcome outcome) {
  return op.Programs().KernelOf(op.Open(chip)).Observe(chip, bound_case, outcome, {.trace = true});
}

void DrawKernelFindings(TestSubject& op, const PlatformProfile& chip, std::span<TrackedFinding> findings) {
  for (TrackedFinding& tracked : findings) {
    if (!IsKernelKind(tracked.finding.kind)) continue;
    const Case& call = tracked.cases.at(0);
    const Instance& instance = op.Open(chip);
    Outcome outcome = instance.worker->Run(call, Depth::kQuick);
    const KernelTrace trace = op.Programs().KernelOf(instance).Observe(chip, call, outcome, {.trace = true});
    tracked.picture = DrawPlans({{fmt::format("On {}: {}", chip.name, ToString(call)), outcome, trace}});
  }
}

void ListKernelGaps(const TestSubject& op, OperatorResult& result) {
  result.kernel.left_out = op.Files().WhyKernelIsLeftOut();
  ListKernelGaps(op.Spec(), result);
}

std::vector<PlatformProfile> SiblingChips(const PlatformProfile& chip) {
  std::vector<PlatformProfile> siblings;
  if (std::ranges::find(BuiltinChips(), chip) == BuiltinChips().end()) return siblings;
  std::set<std::pair<uint64_t, uint64_t>> figures = {{chip.VectorCores(), chip.UbBytes()}};
  for (const PlatformProfile& other : BuiltinChips()) {
    const bool same_family = other.Family() == chip.Family() && other.NpuArch() == chip.NpuArch();
    if (same_family && figures.emplace(other.VectorCores(), other.UbBytes()).second) siblings.push_back(other);
  }
  return siblings;
}

PlatformProfile ChipOfFinding(const std::vector<PlatformProfile>& chips, const TrackedFinding& tracked) {
  const PlatformProfile* own = FindNamed(chips, tracked.profiles.at(0));
  return own != nullptr ? *own : FindBuiltinProfile(tracked.profiles[0]).value();
}

}  // namespace tilecheck
