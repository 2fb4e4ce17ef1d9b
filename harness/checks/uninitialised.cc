#include "harness/checks/uninitialised.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "harness/verdict/judge.h"

namespace tilecheck {
namespace {

// The pattern of a floating-point variable is a NaN.
constexpr uint8_t kUninitialisedFloatByte = 0xff;

constexpr std::string_view kWordsWithoutLayout = "words";

// Ordinary flags, counts and sizes, the likeliest first.
constexpr uint64_t kStandIns[] = {1, 2, 16, 128, 1024, 4096, 16384, 32768, 65536, 1 << 20, 1 << 30, UINT64_MAX};

// Gives `other` the usual plan's bytes for each entry of an array that the patterned plan shows to be unset. Where
// the struct is not known, any byte may be padding, so each counts as an entry.
void IgnoreUnsetEntries(const Plan& usual, const Plan& patterned, Plan& other) {
  const size_t common_size = std::min({usual.data.size(), patterned.data.size(), other.data.size()});
  for (const FieldLayout& field : usual.layout) {
    if (field.count == 0 || (!field.is_array && field.name.find('[') == std::string::npos)) continue;
    const uint64_t size = field.name == kWordsWithoutLayout ? 1 : field.ByteSize() / field.count;
    for (uint64_t at = field.offset; at + size <= std::min(field.offset + field.ByteSize(), common_size); at += size) {
      const std::span<const uint8_t> entry = std::span(patterned.data).subspan(at, size);
      const auto holds_only = [&](uint8_t fill) { return std::ranges::count(entry, fill) == std::ssize(entry); };
      if (holds_only(kUninitialisedByte) || holds_only(kUninitialisedFloatByte))
        std::copy_n(&usual.data[at], size, &other.data[at]);
    }
  }
}

// After one of these, the two builds may differ for another reason.
bool SpoilsComparison(const Finding& finding) {
  using enum FindingKind;
  return finding.kind == kNondeterminism || finding.kind == kNull ||
         ((finding.kind == kMemory || finding.kind == kOverflow) && MayDoHarm(finding));
}

// `other` is the patterned run itself, or one with a stand-in.
std::optional<Finding> DescribeDependence(const Outcome& usual, const Outcome& patterned, Outcome other) {
  if (!usual.Accepted() || !other.unsupported.empty() || std::ranges::any_of(usual.findings, SpoilsComparison)) {
    return std::nullopt;
  }
  other.plan.layout = usual.plan.layout;
  IgnoreUnsetEntries(usual.plan, patterned.plan, other.plan);
  const std::vector<Difference> differences = Compare(usual, other);
  if (differences.empty()) return std::nullopt;
  const Difference& first = differences[0];
  const std::string others = differences.size() > 1 ? fmt::format(" (and {} more)", differences.size() - 1) : "";
  return Finding{
      .kind = FindingKind::kUninitialised,
      .message = fmt::format("the plan depends on a variable that was never set: {} is {} or {}, by what the variable "
                             "happens to hold{}",
                             first.field, first.before, first.after, others),
      .subject = first.field.substr(0, first.field.find('['))};
}

// `first_try` is the case's outcome in the patterned build.
std::optional<Finding> VaryUnsetValues(Worker& patterned, const Case& bound_case, const Outcome& usual,
                                       const Outcome& first_try) {
  if (std::optional<Finding> finding = CompareWithPatterned(usual, first_try)) return finding;
  const auto try_as = [&](UnsetStandIn stand_in) {
    return DescribeDependence(usual, first_try, patterned.RunWithUnsetAs(bound_case, stand_in));
  };
  // If the usual build's own values change the plan, then the number was set, and only looks like the pattern.
  if (!first_try.read_unset || try_as({})) return std::nullopt;
  for (const uint64_t value : kStandIns) {
    if (std::optional<Finding> finding = try_as({value})) return finding;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Finding> CompareWithPatterned(const Outcome& usual, const Outcome& patterned) {
  return DescribeDependence(usual, patterned, patterned);
}

std::optional<Finding> FindUninitialised(Worker& usual, Worker& patterned, const Case& bound_case,
                                         const Outcome& outcome) {
  if (!outcome.Accepted() ||
      !VaryUnsetValues(patterned, bound_case, outcome, patterned.RunWarm(bound_case, Depth::kQuick))) {
    return std::nullopt;
  }
  const Outcome before = usual.Run(bound_case);
  std::optional<Finding> finding =
      VaryUnsetValues(patterned, bound_case, before, patterned.Run(bound_case, Depth::kQuick));
  if (!finding || !Compare(before, usual.Run(bound_case)).empty()) return std::nullopt;
  finding->location = usual.TilingLocation();
  return finding;
}

}  // namespace tilecheck
