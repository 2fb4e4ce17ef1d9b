#include "tools/app/kernel_runs.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "harness/model/binary_codec.h"
#include "harness/model/kernel_kinds.h"
#include "harness/model/names.h"
#include "harness/profiles/builtin_profiles.h"
#include "tools/report/kernel_state.h"
#include "tools/runners/kernel_check/picture.h"
#include "tools/runners/worker/jobs.h"

namespace tilecheck {

KernelTrace TraceKernel(TestSubject& op, const PlatformProfile& chip, const Case& bound_case, Outcome outcome) {
  return op.Programs().KernelOf(op.Open(chip)).Observe(chip, bound_case, outcome, {.trace = true});
}

void DrawKernelFindings(TestSubject& op, const PlatformProfile& chip, std::span<TrackedFinding> findings,
                        uint64_t budget) {
  for (TrackedFinding& tracked : findings) {
    if (!IsKernelKind(tracked.finding.kind)) continue;
    const Case& call = tracked.cases.at(0);
    const Instance& instance = op.Open(chip);
    Outcome outcome = instance.worker->Run(call, Depth::kQuick);
    const KernelTrace trace =
        op.Programs().KernelOf(instance).Observe(chip, call, outcome, {.budget = budget, .trace = true});
    tracked.picture = DrawPlans({{fmt::format("On {}: {}", chip.name, ToString(call)), outcome, trace}});
  }
}

void NoteKernelScope(const Instance& instance, OperatorResult& result) {
  KernelScope& scope = result.kernel_scope;
  if (const auto& keys = instance.target.kernel.keys) scope.keys.insert(keys->begin(), keys->end());
  scope.key_count = std::max(scope.key_count, DeclaredKeys(instance));
  for (size_t column = 0; column < instance.signature.ColumnCount(); ++column)
    scope.dtypes.insert(DescribeColumn(instance.signature, column));
}

uint64_t DeclaredKeys(const Instance& instance) {
  if (instance.target.kernel.keys) return instance.target.kernel.keys->size();
  return Decode<std::optional<uint64_t>>(instance.worker->RunJob(kCountKernelsJob, "")).value_or(0);
}

void CountKernelRun(const Instance& instance, const Case& bound_case, const Outcome& outcome, OperatorResult& result) {
  KernelScope& scope = result.kernel_scope;
  result.kernel.Count(outcome);
  scope.by_chip[instance.profile.name].Count(outcome);
  if (!outcome.kernel || !outcome.kernel->Started()) return;
  if (const auto column = FindColumn(instance.signature, bound_case.inputs, outcome.outputs))
    scope.dtypes_reached.insert(DescribeColumn(instance.signature, *column));
  if (outcome.kernel->status == KernelStatus::kInexact)
    scope.inexact_cases.push_back({bound_case.name, outcome.plan.tiling_key, outcome.kernel->reason});
}

void CountKernelRuns(const Instance& instance, const SearchFigures& search, OperatorResult& result) {
  KernelScope& scope = result.kernel_scope;
  result.kernel.Add(search.kernel);
  scope.by_chip[search.profile].Add(search.kernel);
  if (search.kernel.ran + search.kernel.inexact == 0) return;
  for (size_t column = 0; column < instance.signature.ColumnCount(); ++column) {
    const std::string dtypes = DescribeColumn(instance.signature, column);
    if (std::ranges::count(search.reach.missed_columns, dtypes) == 0) scope.dtypes_reached.insert(dtypes);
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
