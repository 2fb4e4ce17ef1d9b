#include "harness/checks/plan_rules.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace tilecheck {
namespace {

using enum FindingKind;
using enum Severity;

constexpr uint32_t kMaxBlockDim = 65535;
constexpr uint64_t kWorkspaceAlignment = 512;
constexpr uint32_t kMaxLocalMemoryBytes = 256 * 1024;
constexpr uint32_t kMaxSimtLocalMemoryBytes = 224 * 1024;

void Add(Outcome& outcome, FindingKind kind, Severity severity, const char* rule, std::string message) {
  outcome.findings.push_back({.kind = kind, .severity = severity, .message = std::move(message), .subject = rule});
}

void CheckWorkspaces(Outcome& outcome) {
  const std::vector<uint64_t>& sizes = outcome.plan.workspaces;
  const auto largest = std::ranges::max_element(sizes);
  if (largest == sizes.end() || *largest <= INT64_MAX) return;
  const std::string what = fmt::format("workspace {} is {} ({} as a signed number)", largest - sizes.begin(), *largest,
                                       static_cast<int64_t>(*largest));
  if (*largest > 0 - kWorkspaceAlignment) {
    Add(outcome, kWorkspace, kError, "overflow", what + ", which overflows when the runtime rounds it up to 512");
  } else {
    Add(outcome, kWorkspace, kWarning, "negative", what);
  }
}

void CheckLog(Outcome& outcome) {
  const auto line = std::ranges::find(outcome.log, LogLevel::kError, &LogLine::level);
  if (line == outcome.log.end()) return;
  Add(outcome, kErrorLogged, kWarning, "", "tiling succeeded after it logged an error: " + line->text);
  outcome.findings.back().location = line->location;
  outcome.findings.back().stack = line->stack;
}

}  // namespace

PlanRules::PlanRules(const PlatformProfile& profile, KernelFacts kernel, const CallFacts& calls)
    : cores_(std::max(profile.CubeCores(), profile.VectorCores())),
      memory_bytes_(profile.MemoryBytes()),
      kernel_(std::move(kernel)),
      kernel_lacks_simt_(calls.kernel_lacks_simt) {}

void PlanRules::CheckLaunch(Outcome& outcome) const {
  const Plan& plan = outcome.plan;
  if (plan.block_dim == 0) {
    Add(outcome, kBlockDim, outcome.input_class == InputClass::kEmpty ? kWarning : kError, "zero",
        "tiling succeeded with block dim 0, which the runtime refuses to launch");
  } else if (plan.block_dim > kMaxBlockDim) {
    Add(outcome, kBlockDim, kError, "too-large",
        fmt::format("block dim {} does not fit the launch's 16-bit field", plan.block_dim));
  } else if (plan.block_dim > cores_ && plan.schedule_mode == 1) {
    Add(outcome, kBlockDim, kWarning, "above-cores",
        fmt::format("schedule mode 1 starts all {} blocks together, but the chip has {} cores", plan.block_dim,
                    cores_));
  }
  // Of all launches, only an older one that graphs use lets mode 2 through.
  if (plan.schedule_mode > 1) {
    Add(outcome, kScheduleMode, plan.schedule_mode == 2 && outcome.route == Route::kGraph ? kWarning : kError,
        plan.schedule_mode == 2 ? "two" : "unknown",
        fmt::format("schedule mode {} is neither 0 nor 1", plan.schedule_mode));
  }
  if (plan.data_size > plan.data.size()) {
    Add(outcome, kDataSize, kError, "capacity",
        fmt::format("the tiling data claims {} bytes, but its buffer holds {}", plan.data_size, plan.data.size()));
  }
  const bool has_simt_dims = plan.simt_block_dim != std::array<uint32_t, 3>{};
  const bool may_be_simt = !kernel_lacks_simt_ || has_simt_dims;
  const uint32_t most_local_bytes = may_be_simt ? kMaxSimtLocalMemoryBytes : kMaxLocalMemoryBytes;
  if (plan.local_memory_bytes > most_local_bytes) {
    // Each key of a kernel is launched by itself, and often only some of them are SIMT.
    const bool may_be_another_key =
        plan.local_memory_bytes <= kMaxLocalMemoryBytes && !has_simt_dims && kernel_.keys && kernel_.keys->size() > 1;
    Add(outcome, kLocalMemory, may_be_another_key ? kWarning : kError, "",
        fmt::format("{} bytes of local memory, but a {}launch allows {}{}", plan.local_memory_bytes,
                    may_be_simt ? "SIMT " : "", most_local_bytes,
                    may_be_another_key ? ". That is no fault if this key's kernel has no SIMT code" : ""));
  }
}

void PlanRules::CheckKernel(Outcome& outcome) const {
  const Plan& plan = outcome.plan;
  if (kernel_.keys && !kernel_.keys->contains(plan.tiling_key)) {
    const std::string known = kernel_.keys->size() <= 24 ? fmt::format("{}", fmt::join(*kernel_.keys, ", "))
                                                         : fmt::format("{} other keys", kernel_.keys->size());
    Add(outcome, kKeyNotInKernel, kError, "",
        fmt::format("the kernel has no branch for tiling key {}; it has {}", plan.tiling_key, known));
    outcome.findings.back().location = kernel_.keys_location;
  }
  if (!kernel_.sync_all_location.empty() && plan.block_dim > 1 && plan.schedule_mode != 1 &&
      !kernel_.keys_without_sync_all.contains(plan.tiling_key)) {
    Add(outcome, kSyncAll, kWarning, "",
        "the kernel calls SyncAll, which can deadlock unless tiling calls SetScheduleMode(1)");
    outcome.findings.back().location = kernel_.sync_all_location;
  }
}

// Tensors that nearly fill the device leave no room for a workspace like them, which is no fault of the tiling.
void PlanRules::CheckWorkspaceFits(const Case& bound_case, Outcome& outcome) const {
  constexpr double kUsualWorkspacePerTensorByte = 64;
  double workspace_bytes = 0;
  for (const uint64_t size : outcome.plan.workspaces) {
    if (size > INT64_MAX) return;  // CheckWorkspaces has reported it.
    workspace_bytes += static_cast<double>(size);
  }
  if (!outcome.Accepted() || workspace_bytes <= static_cast<double>(memory_bytes_)) return;
  double tensor_bytes = 0;
  const auto add = [&](const Tensor& tensor) { tensor_bytes += static_cast<double>(ByteSize(tensor).value_or(0)); };
  ForEachTensor(bound_case.inputs, add);
  ForEachTensor(outcome.outputs, add);
  Add(outcome, kWorkspace, workspace_bytes > kUsualWorkspacePerTensorByte * tensor_bytes ? kError : kWarning, "memory",
      fmt::format("the workspace takes {:.0f} bytes for tensors of {:.0f}, but the chip has {} bytes of memory",
                  workspace_bytes, tensor_bytes, memory_bytes_));
}

void PlanRules::Apply(Outcome& outcome) const {
  if (!outcome.Accepted()) return;
  CheckLaunch(outcome);
  CheckWorkspaces(outcome);
  CheckKernel(outcome);
  CheckLog(outcome);
}

}  // namespace tilecheck
