#include "harness/checks/repeat_rules.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace tilecheck {
namespace {

constexpr uint64_t kPoisonWord = 0x0101010101010101 * uint64_t{kPoisonByte};

bool AllBytesAre(const Plan& plan, const FieldLayout& field, uint8_t value) {
  if (field.offset + field.ByteSize() > plan.data.size()) return false;
  return std::ranges::all_of(std::span(plan.data).subspan(field.offset, field.ByteSize()),
                             [&](uint8_t byte) { return byte == value; });
}

Finding Unwritten(Severity severity, const char* subject, std::string message) {
  return {.kind = FindingKind::kUnwritten, .severity = severity, .message = std::move(message), .subject = subject};
}

}  // namespace

std::string DescribeChange(const Difference& difference) {
  return fmt::format("{} is {}, then {}", difference.field, difference.before, difference.after);
}

std::optional<Finding> FindUnstableOutput(const Outcome& first, const Outcome& again) {
  const std::vector<Difference> differences = Compare(first, again);
  if (differences.empty()) return std::nullopt;
  // Operators that draw a random seed put it in their data, and only there.
  const bool data_only = differences[0].InTilingData();
  return Finding{.kind = FindingKind::kNondeterminism,
                 .severity = data_only ? Severity::kWarning : Severity::kError,
                 .message = "the same input gives another plan when tiled again: " + DescribeChange(differences[0]),
                 .subject = data_only ? "data" : "launch"};
}

std::vector<Finding> FindUnwrittenOutputs(const Outcome& zeroed, const Outcome& poisoned) {
  std::vector<Finding> findings;
  if (zeroed.plan.workspaces.empty()) {
    findings.push_back(Unwritten(Severity::kWarning, "workspaces",
                                 "tiling never sets a workspace size, so the kernel gets no workspace"));
  }
  const std::vector<uint64_t>& sizes = poisoned.plan.workspaces;
  if (const auto slot = std::ranges::find(sizes, kPoisonWord); poisoned.Accepted() && slot != sizes.end()) {
    findings.push_back(Unwritten(
        Severity::kError, "workspace-slot",
        fmt::format("workspace {} of {} is asked for but never written", slot - sizes.begin(), sizes.size())));
  } else if (const auto differences = Compare(zeroed, poisoned);
             !differences.empty() && !differences[0].InTilingData()) {
    findings.push_back(
        Unwritten(Severity::kError, "read",
                  "the plan depends on what its buffers held before the call: " + DescribeChange(differences[0])));
  }
  if (!poisoned.Accepted()) return findings;
  // Unused entries of an array are normal, so only whole fields outside arrays of structs count.
  std::vector<std::string> names;
  for (const FieldLayout& field : zeroed.plan.layout) {
    const bool in_array = field.name.find('[') != std::string::npos;
    if (!in_array && AllBytesAre(zeroed.plan, field, 0) && AllBytesAre(poisoned.plan, field, kPoisonByte))
      names.push_back(field.name);
  }
  if (!names.empty()) {
    findings.push_back(
        Unwritten(Severity::kWarning, "fields",
                  fmt::format("never written, and the runtime does not clear the buffer: {}", fmt::join(names, ", "))));
  }
  return findings;
}

std::optional<Case> WithScalarsAsVectors(const Case& test_case) {
  bool has_scalar = false;
  ForEachTensor(test_case.inputs, [&](const Tensor& tensor) { has_scalar |= tensor.shape.empty(); });
  if (!has_scalar) return std::nullopt;
  Case widened = test_case;
  const auto widen = [](Tensor& tensor) {
    if (!tensor.shape.empty() || tensor.infer_shape) return;
    tensor.shape = {1};
    tensor.origin_shape.reset();
  };
  ForEachTensor(widened.inputs, widen);
  ForEachTensor(widened.outputs, widen);
  return widened;
}

}  // namespace tilecheck
