#include "harness/model/kernel_tally.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "harness/model/kernel_kinds.h"

namespace tilecheck {
namespace {

// One typo fails every variant of a kernel, each with a message of its own.
constexpr size_t kKernelReasonsKept = 3;

void KeepReason(std::set<std::string>& reasons, const std::string& reason) {
  if (reasons.size() < kKernelReasonsKept) reasons.insert(reason);
}

std::vector<std::string> DtypeNames(const std::vector<Port>& ports) {
  std::vector<std::string> names;
  names.reserve(ports.size());
  for (const Port& port : ports) names.push_back(port.tensors.empty() ? "none" : ToString(port.tensors[0].dtype));
  return names;
}

bool ShowsKernelFault(const Outcome& outcome) {
  return std::ranges::any_of(outcome.findings, [](const Finding& finding) {
    return IsKernelKind(finding.kind) && finding.severity == Severity::kError;
  });
}

}  // namespace

std::string KernelPairOf(const Case& bound_case, const Outcome& outcome) {
  // A kernel that is launched directly is compiled once, whatever the dtypes.
  if (!outcome.plan.direct_launches.empty()) return fmt::format("key {}", outcome.plan.tiling_key);
  return fmt::format("key {} with {} -> {}", outcome.plan.tiling_key, fmt::join(DtypeNames(bound_case.inputs), ", "),
                     fmt::join(DtypeNames(outcome.outputs), ", "));
}

void KernelTally::Count(const Outcome& outcome) {
  if (!outcome.kernel || outcome.kernel->nothing_to_run) return;
  const KernelRun& run = *outcome.kernel;
  pairs_tried.insert(run.pair);
  pairs_left.erase(run.pair);
  switch (run.status) {
    case KernelStatus::kRan: ++ran; break;
    case KernelStatus::kInexact:
      ++inexact;
      if (first_inexact.empty()) first_inexact = run.reason;
      break;
    case KernelStatus::kSkipped: ++skipped; return KeepReason(skip_reasons, run.reason);
    case KernelStatus::kFailed: ++failed; return KeepReason(failures, run.reason);
  }
  const uint64_t key = outcome.plan.tiling_key;
  if (run.status == KernelStatus::kRan || ShowsKernelFault(outcome)) {
    exact_keys.insert(key);
    inexact_keys.erase(key);
  } else if (!exact_keys.contains(key)) {
    inexact_keys.try_emplace(key, run.reason);
  }
}

void KernelTally::Add(const KernelTally& more) {
  ran += more.ran;
  inexact += more.inexact;
  skipped += more.skipped;
  failed += more.failed;
  if (first_inexact.empty()) first_inexact = more.first_inexact;
  if (left_out.empty()) left_out = more.left_out;
  for (const std::string& reason : more.skip_reasons) KeepReason(skip_reasons, reason);
  for (const std::string& reason : more.failures) KeepReason(failures, reason);
  pairs_tried.insert(more.pairs_tried.begin(), more.pairs_tried.end());
  pairs_left.insert(more.pairs_left.begin(), more.pairs_left.end());
  std::erase_if(pairs_left, [&](const std::string& pair) { return pairs_tried.contains(pair); });
  exact_keys.insert(more.exact_keys.begin(), more.exact_keys.end());
  inexact_keys.insert(more.inexact_keys.begin(), more.inexact_keys.end());
  std::erase_if(inexact_keys, [&](const auto& entry) { return exact_keys.contains(entry.first); });
}

}  // namespace tilecheck
