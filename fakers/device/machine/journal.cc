#include "fakers/device/machine/journal.h"

#include <algorithm>
#include <utility>

namespace tilecheck::device {

void Journal::StartCore(uint32_t core) {
  core_ = core;
  core_knowledge_ = Knowledge::kReal;
}

void Journal::Doubt(Knowledge knowledge, const std::function<std::string()>& reason) {
  core_knowledge_ = std::max(core_knowledge_, knowledge);
  if (knowledge <= run_knowledge_) return;
  run_knowledge_ = knowledge;
  reason_ = reason();
  reason_stack_ = StackOf(Site());
}

uint32_t Journal::Site() {
  constexpr uint64_t kOddMultiplier = 0x9E3779B97F4A7C15;
  std::array<uint64_t, 16> addresses;
  const size_t depth = stacks_.Capture(addresses);
  uint64_t hash = 0;
  for (size_t i = 0; i < depth; ++i) hash = (hash + addresses[i]) * kOddMultiplier;
  const auto [entry, is_new] = site_by_hash_.try_emplace(hash, static_cast<uint32_t>(sites_.size()));
  if (is_new) sites_.emplace_back(addresses.begin(), addresses.begin() + static_cast<ptrdiff_t>(depth));
  return entry->second;
}

Severity Journal::Believable(Severity severity) const {
  return core_knowledge_ == Knowledge::kUnknown ? Severity::kWarning : severity;
}

bool Journal::Wants(FindingKind kind, Severity severity, std::string_view rule) const {
  return std::ranges::none_of(faults_, [&](const Fault& kept) {
    return kept.kind == kind && kept.severity <= Believable(severity) && kept.rule == rule;
  });
}

void Journal::Report(Fault fault) {
  if (!Wants(fault.kind, fault.severity, fault.rule)) return;
  if (Believable(fault.severity) != fault.severity) {
    fault.severity = Severity::kWarning;
    fault.message += ". This is not certain, because the run was inexact by then";
  }
  std::erase_if(faults_, [&](const Fault& kept) { return kept.kind == fault.kind && kept.rule == fault.rule; });
  faults_.push_back(std::move(fault));
}

void Journal::ReportHere(Fault fault) {
  fault.stack = StackOf(Site());
  Report(std::move(fault));
}

void Journal::ReportAsCertain(Fault fault) {
  const Knowledge knowledge = std::exchange(core_knowledge_, Knowledge::kReal);
  Report(std::move(fault));
  core_knowledge_ = knowledge;
}

bool Journal::HasError(FindingKind kind) const {
  return std::ranges::any_of(
      faults_, [&](const Fault& fault) { return fault.kind == kind && fault.severity == Severity::kError; });
}

}  // namespace tilecheck::device
