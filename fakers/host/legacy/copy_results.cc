#include "fakers/host/legacy/copy_results.h"

#include <fmt/format.h>

namespace tilecheck {
namespace {

constexpr size_t kGraphWorkspaces = 16;
constexpr uint64_t kWorkspaceUnit = 512;

void Dropped(Outcome& outcome, FindingKind kind, Severity severity, const char* rule, std::string message) {
  outcome.findings.push_back({.kind = kind, .severity = severity, .message = std::move(message), .subject = rule});
}

void CopyWorkspaces(const std::vector<int64_t>& sizes, Outcome& outcome) {
  if (sizes.size() > kGraphWorkspaces) {
    return Dropped(outcome, FindingKind::kWorkspace, Severity::kError, "legacy-count",
                   fmt::format("{} workspaces: past {}, the runtime writes through a null pointer", sizes.size(),
                               kGraphWorkspaces));
  }
  outcome.plan.workspaces.resize(sizes.size());
  for (size_t i = 0; i < sizes.size(); ++i) {
    uint64_t padded = 0;
    if (__builtin_add_overflow(static_cast<uint64_t>(sizes[i]), kWorkspaceUnit - 1, &padded)) {
      return Dropped(outcome, FindingKind::kWorkspace, Severity::kError, "legacy-overflow",
                     fmt::format("workspace {} is {}, which overflows when rounded up to {}: the runtime leaves it and "
                                 "the rest unset",
                                 i, sizes[i], kWorkspaceUnit));
    }
    outcome.plan.workspaces[i] = padded / kWorkspaceUnit * kWorkspaceUnit;
  }
}

}  // namespace

void CopyResults(const optiling::OpRunInfoV2& run_info, uint64_t capacity_bytes, Outcome& outcome) {
  Plan& plan = outcome.plan;
  plan.tiling_key = run_info.GetTilingKey();
  plan.block_dim = run_info.GetBlockDim();
  plan.atomic = run_info.GetClearAtomic();
  plan.cond = run_info.GetTilingCond();
  if (const uint32_t mode = run_info.GetScheduleMode(); mode != 0) {
    Dropped(outcome, FindingKind::kScheduleMode, Severity::kWarning, "legacy-lost",
            fmt::format("schedule mode {} is set, but the runtime does not copy it from a legacy function", mode));
  }
  if (const uint32_t bytes = run_info.GetLocalMemorySize(); bytes != 0) {
    Dropped(outcome, FindingKind::kLocalMemory, Severity::kWarning, "legacy-lost",
            fmt::format("a local memory size of {} is set, but the runtime does not copy it from a legacy function",
                        bytes));
  }

  const std::string data = run_info.GetAllTilingData().str();
  if (data.size() > capacity_bytes) {
    return Dropped(
        outcome, FindingKind::kDataSize, Severity::kError, "legacy-dropped",
        fmt::format("{} bytes of tiling data exceed the capacity of {}: the runtime launches with no data and no "
                    "workspaces",
                    data.size(), capacity_bytes));
  }
  plan.data.assign(data.begin(), data.end());
  plan.data_size = data.size();
  CopyWorkspaces(run_info.GetAllWorkspaces(), outcome);
}

}  // namespace tilecheck
