#include "fakers/host/executor/refusals.h"

#include <fmt/format.h>

namespace tilecheck {

void Refusals::NoteData(const void* address, size_t needed, probe::DataExtent extent) {
  const uintptr_t offset = reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(buffer_.data());
  // A copy that names a smaller capacity than the buffer has was refused for a reason of its own.
  if (offset >= buffer_.size() || needed <= buffer_.size() - offset) return;
  needed_bytes_ = std::max<uint64_t>(needed_bytes_, offset + needed);
  never_fits_ |= extent == probe::DataExtent::kFixed;
}

void Refusals::Judge(Outcome& outcome) const {
  const uint64_t most_workspaces = TraitsOf(outcome.route).max_workspaces;
  if (needed_bytes_ == 0 && workspaces_ <= most_workspaces) return;
  std::erase_if(outcome.findings, [](const Finding& finding) { return finding.kind == FindingKind::kNull; });
  const bool noticed = outcome.status == Status::kRejected;
  if (needed_bytes_ != 0) {
    outcome.findings.push_back({.kind = FindingKind::kDataSize,
                                .severity = noticed && !never_fits_ ? Severity::kWarning : Severity::kError,
                                .message = fmt::format("the tiling data needs {} bytes, but the {} route gives it {}",
                                                       needed_bytes_, ToString(outcome.route), buffer_.size()),
                                .subject = "capacity"});
  }
  if (workspaces_ > most_workspaces) {
    outcome.findings.push_back(
        {.kind = FindingKind::kWorkspace,
         .severity = noticed ? Severity::kWarning : Severity::kError,
         .message = fmt::format("GetWorkspaceSizes({}) is null: the {} route has only {} workspaces", workspaces_,
                                ToString(outcome.route), most_workspaces),
         .subject = "count"});
  }
}

}  // namespace tilecheck
