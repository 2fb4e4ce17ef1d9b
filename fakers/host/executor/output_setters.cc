#include "fakers/host/executor/output_setters.h"

namespace tilecheck {

void OutputSetters::Note(probe::PlanOutput output, uint64_t value, const void* caller) {
  const bool unlaunchable = output == probe::PlanOutput::kBlockDim && (value == 0 || value > UINT16_MAX);
  const auto index = static_cast<size_t>(output);
  Stacks::value_type*& entry = recent_[index];
  // An output is nearly always set by the instruction that set it in the run before.
  if (entry == nullptr || entry->first != caller) entry = &*stacks_.try_emplace(caller).first;
  if (entry->second.empty() || unlaunchable) entry->second = guard_.Stack();
  latest_[index] = &entry->second;
}

std::vector<uint64_t> OutputSetters::StackFor(FindingKind kind) const {
  using probe::PlanOutput;
  constexpr std::pair<FindingKind, PlanOutput> kConcerns[] = {{FindingKind::kKeyNotInKernel, PlanOutput::kTilingKey},
                                                              {FindingKind::kBlockDim, PlanOutput::kBlockDim},
                                                              {FindingKind::kLocalMemory, PlanOutput::kLocalMemory},
                                                              {FindingKind::kScheduleMode, PlanOutput::kScheduleMode},
                                                              {FindingKind::kWorkspace, PlanOutput::kWorkspaces}};
  for (const auto& [concerned, output] : kConcerns) {
    const std::vector<uint64_t>* stack = latest_[static_cast<size_t>(output)];
    if (concerned == kind && stack != nullptr) return *stack;
  }
  return {};
}

}  // namespace tilecheck
