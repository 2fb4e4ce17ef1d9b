#include "harness/contract/relations/cause.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "harness/model/kernel_kinds.h"

namespace tilecheck {
namespace {

// The least that an integer type cannot hold, and the least that 32 bits cannot.
constexpr double kTooLargeForAByte = 256;
constexpr double kTooLargeFor32Bits = 0x1p31;
// A copy has 21 bits for its length and 12 or 16 for its rows, so a kernel fails at smaller sizes than tiling does.
constexpr double kTooLargeForAnInstruction = 0x1p24;
// Tensors that share a large dim differ by their small ones. The first of them stands for all.
constexpr double kSharedSizeRatio = 64;

double LargestOf(const Dims& numbers) {
  double largest = 0;
  for (const int64_t number : numbers) largest = std::max(largest, std::abs(static_cast<double>(number)));
  return largest;
}

double ProductOf(const Dims& numbers) {
  double product = 1;
  for (const int64_t number : numbers) product *= std::max(1.0, std::abs(static_cast<double>(number)));
  return product;
}

struct Magnitude {
  Term term;
  double value;
};

std::vector<Magnitude> MagnitudesOf(const Case& bound_case) {
  std::vector<Magnitude> magnitudes;
  for (const Term::Owner owner : {Term::Owner::kInput, Term::Owner::kOutput}) {
    const std::vector<Port>& ports = owner == Term::Owner::kInput ? bound_case.inputs : bound_case.outputs;
    for (uint32_t i = 0; i < ports.size(); ++i) {
      double total = 0;
      for (const Tensor& tensor : ports[i].tensors) {
        // A short constant is often a shape, whose product is what overflows.
        const Dims elements = IntegersOf(tensor);
        total +=
            std::max(ProductOf(tensor.shape), elements.size() <= kMaxRank ? ProductOf(elements) : LargestOf(elements));
      }
      magnitudes.push_back({{owner, i}, total});
    }
  }
  for (uint32_t i = 0; i < bound_case.attrs.size(); ++i) {
    const AttrValue& value = bound_case.attrs[i].value;
    const Term term{Term::Owner::kAttribute, i};
    // The limits of the type stand for "no limit", and are the default of many attributes.
    if (const auto* number = std::get_if<int64_t>(&value); number != nullptr && *number != INT64_MAX) {
      magnitudes.push_back({term, LargestOf({*number})});
    }
    if (const auto* list = std::get_if<Dims>(&value)) magnitudes.push_back({term, ProductOf(*list)});
  }
  return magnitudes;
}

}  // namespace

bool MayHaveACause(FindingKind kind) {
  using enum FindingKind;
  return kind == kDivisionByZero || kind == kMemory || kind == kNull || kind == kOverflow || kind == kTruncation ||
         kind == kCrash || kind == kHang || kind == kBlockDim || kind == kWorkspace || kind == kZeroDivisor ||
         kind == kDimPastRank || IsKernelKind(kind);
}

std::string CauseInSize(const Finding& finding, Likelihood likelihood, const Case& bound_case) {
  using enum FindingKind;
  const std::vector<Magnitude> magnitudes = MagnitudesOf(bound_case);
  if (magnitudes.empty()) return "";
  const double largest = std::ranges::max(magnitudes, {}, &Magnitude::value).value;
  // An explicit cast narrows without a report, and shows only in what becomes of its result.
  const bool is_arithmetic = finding.kind == kOverflow || finding.kind == kTruncation;
  const bool may_follow = is_arithmetic || finding.kind == kDivisionByZero || finding.kind == kZeroDivisor ||
                          finding.kind == kBlockDim || finding.kind == kWorkspace || finding.kind == kHang;
  // A negative number does not fit an unsigned type however small the sizes are.
  const bool is_too_large = is_arithmetic && !finding.circumstances.Has(Circumstance::kNegativeNumber);
  const bool spoils_the_host = may_follow && largest >= (is_too_large ? kTooLargeForAByte : kTooLargeFor32Bits);
  const bool spoils_the_kernel =
      IsKernelKind(finding.kind) && likelihood != Likelihood::kTypical && largest >= kTooLargeForAnInstruction;
  if (!spoils_the_host && !spoils_the_kernel) return "";
  const auto first =
      std::ranges::find_if(magnitudes, [&](const Magnitude& it) { return it.value * kSharedSizeRatio >= largest; });
  return "the size of " + NameOf(first->term, bound_case);
}

std::string CauseOf(const Relation& broken, const Case& bound_case) {
  using enum Relation::Kind;
  const std::string name = NameOf(broken.subject, bound_case);
  if (broken.kind == kRank) return "the rank of " + name;
  if (broken.kind == kTogether) return "the presence of " + name;
  const bool is_value = broken.subject.owner == Term::Owner::kAttribute;
  return (is_value ? "the value of " : "the shape of ") + name;
}

std::string CauseOf(const OddSize& odd, const Case& bound_case) {
  using enum OddSize::Why;
  const std::string name = NameOf(odd.where, bound_case);
  switch (odd.why) {
    case kEmpty: return fmt::format("a zero in {}.dim{}", name, odd.where.dim);
    case kScalar: return "the rank of " + name;
    case kHighRank: return "the high rank of " + name;
    case kLongList: return "the number of tensors in " + name;
    default: return "";
  }
}

}  // namespace tilecheck
