#include "harness/checks/uninitialised.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace tilecheck {
namespace {

// The pattern of a floating-point variable is a NaN.
constexpr uint8_t kUninitialisedFloatByte = 0xff;

void IgnoreIfUnset(const Plan& usual, Plan& patterned, uint64_t offset, uint64_t size) {
  if (offset + size > std::min(usual.data.size(), patterned.data.size())) return;
  const std::span<uint8_t> bytes = std::span(patterned.data).subspan(offset, size);
  const auto holds_only = [&](uint8_t fill) { return std::ranges::count(bytes, fill) == std::ssize(bytes); };
  if (holds_only(kUninitialisedByte) || holds_only(kUninitialisedFloatByte)) {
    std::ranges::copy(std::span(usual.data).subspan(offset, size), bytes.begin());
  }
}

void IgnoreUnsetEntries(const Plan& usual, Plan& patterned) {
  for (const FieldLayout& field : usual.layout) {
    if (field.count == 0 || (!field.is_array && field.name.find('[') == std::string::npos)) continue;
    const uint64_t size = field.ByteSize() / field.count;
    for (uint64_t i = 0; i < field.count; ++i) IgnoreIfUnset(usual, patterned, field.offset + i * size, size);
  }
}

// After one of these, the two builds may differ for another reason.
bool SpoilsComparison(const Finding& finding) {
  using enum FindingKind;
  return finding.kind == kNondeterminism || (finding.kind == kMemory && finding.severity == Severity::kError) ||
         finding.kind == kNull || (finding.kind == kOverflow && finding.severity == Severity::kError);
}

}  // namespace

std::optional<Finding> CompareWithPatterned(const Outcome& usual, Outcome patterned) {
  if (!usual.Accepted() || !patterned.unsupported.empty() || std::ranges::any_of(usual.findings, SpoilsComparison)) {
    return std::nullopt;
  }
  patterned.plan.layout = usual.plan.layout;
  IgnoreUnsetEntries(usual.plan, patterned.plan);
  const std::vector<Difference> differences = Compare(usual, patterned);
  if (differences.empty()) return std::nullopt;
  const Difference& first = differences[0];
  const std::string others = differences.size() > 1 ? fmt::format(" (and {} more)", differences.size() - 1) : "";
  return Finding{
      .kind = FindingKind::kUninitialised,
      .message = fmt::format("the plan depends on a variable that was never set: {} is {} or {}, by what the variable "
                             "happens to hold{}",
                             first.field, first.before, first.after, others),
      .subject = first.field.substr(0, first.field.find('[')),
      .input_class = usual.input_class,
      .likelihood = usual.likelihood};
}

std::optional<Finding> FindUninitialised(Worker& usual, Worker& patterned, const Case& bound_case,
                                         const Outcome& outcome) {
  if (!outcome.Accepted() || !CompareWithPatterned(outcome, patterned.RunWarm(bound_case, Depth::kQuick)))
    return std::nullopt;
  const Outcome before = usual.Run(bound_case);
  const Outcome other = patterned.Run(bound_case, Depth::kQuick);
  const bool is_stable = Compare(before, usual.Run(bound_case)).empty();
  std::optional<Finding> finding = is_stable ? CompareWithPatterned(before, other) : std::nullopt;
  if (!finding) return std::nullopt;
  finding->location = usual.TilingLocation();
  finding->likelihood = outcome.likelihood;
  return finding;
}

}  // namespace tilecheck
