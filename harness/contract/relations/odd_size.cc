#include "harness/contract/relations/odd_size.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "harness/contract/relations/model_sizes.h"

namespace tilecheck {
namespace {

// Video models reach five dims, and a blocked or grouped view of them six.
constexpr size_t kMaxTypicalRank = 6;
// One tensor for each expert of a large model.
constexpr size_t kMaxTypicalListLength = 512;
constexpr int64_t kMaxTypicalElements = (int64_t{1} << 31) - 1;
constexpr int64_t kFewestTypicalElements = 8;
// A table of positions or a bound on the length of a sequence may reach ten million while the data is small.
constexpr int64_t kMaxLoneSize = int64_t{1} << 24;

bool IsLargeNumber(int64_t value, const Relations& relations) {
  return (value > kMaxTokens || value < -kMaxTokens) && !relations.usual_sizes.contains(value);
}

std::optional<OddSize> ExtremeInNumbers(const Dims& numbers, Term where, const Relations& relations) {
  const auto large = std::ranges::find_if(numbers, [&](int64_t number) { return IsLargeNumber(number, relations); });
  if (large == numbers.end()) return std::nullopt;
  return OddSize{OddSize::Why::kLargeNumber, where, *large};
}

// An output may be long because it flattens its input, and operators leave those that they do not use empty.
std::optional<OddSize> ExtremeInTensor(const Tensor& tensor, Term where, const Relations& relations) {
  using enum OddSize::Why;
  const Dims& shape = tensor.OriginShape();
  const int64_t elements = ElementCount(shape).value_or(INT64_MAX);
  if (elements > kMaxTypicalElements) return OddSize{kManyElements, where, elements};
  if (where.owner == Term::Owner::kOutput) return std::nullopt;
  if (shape.size() > kMaxTypicalRank) return OddSize{kHighRank, where, std::ssize(shape)};
  for (const int64_t dim : shape) {
    // An empty constant is an empty list, such as no axes.
    if (dim == 0 && !tensor.value) return OddSize{kEmpty, where, 0};
    if (IsLargeNumber(dim, relations)) return OddSize{kLongDim, where, dim};
    ++where.dim;
  }
  if (!tensor.value || IsFloating(tensor.dtype) || !HasNumericElements(tensor.dtype)) return std::nullopt;
  return ExtremeInNumbers(IntegersOf(tensor), where, relations);
}

std::optional<OddSize> ExtremeInPorts(const std::vector<Port>& ports, Term::Owner owner, const Relations& relations) {
  for (uint32_t index = 0; index < ports.size(); ++index) {
    const std::vector<Tensor>& tensors = ports[index].tensors;
    if (tensors.size() > kMaxTypicalListLength) {
      return OddSize{OddSize::Why::kLongList, {owner, index}, std::ssize(tensors)};
    }
    for (const Tensor& tensor : tensors) {
      if (tensor.infer_shape || tensor.is_null) continue;
      if (auto odd = ExtremeInTensor(tensor, {owner, index}, relations)) return odd;
    }
  }
  return std::nullopt;
}

std::optional<OddSize> ExtremeInAttributes(const Case& bound_case, const Relations& relations) {
  for (uint32_t index = 0; index < bound_case.attrs.size(); ++index) {
    const AttrValue& value = bound_case.attrs[index].value;
    const Term where{Term::Owner::kAttribute, index};
    std::optional<OddSize> odd;
    if (const auto* number = std::get_if<int64_t>(&value); number != nullptr && IsLargeNumber(*number, relations)) {
      odd = {OddSize::Why::kLargeNumber, where, *number};
    } else if (const auto* list = std::get_if<Dims>(&value)) {
      odd = ExtremeInNumbers(*list, where, relations);
    } else if (const auto* real = std::get_if<float>(&value); real != nullptr && !std::isfinite(*real)) {
      odd = {OddSize::Why::kNotFinite, where};
    }
    if (odd && (index >= relations.defaults.size() || relations.defaults[index] != value)) return odd;
  }
  return std::nullopt;
}

// Whether a tensor outside `owner` has at least that many elements.
bool IsMatchedByATensor(int64_t size, const Port* owner, const Case& bound_case, const std::vector<Port>& outputs) {
  const auto is_as_large = [&](const Port& port) {
    return &port != owner && std::ranges::any_of(port.tensors, [&](const Tensor& tensor) {
      // One less is enough, because a list of offsets ends with the total.
      return ElementCount(tensor.OriginShape()).value_or(INT64_MAX) >= size - 1;
    });
  };
  return std::ranges::any_of(bound_case.inputs, is_as_large) || std::ranges::any_of(outputs, is_as_large);
}

}  // namespace

std::optional<OddSize> FindExtremeSize(const Relations& relations, const Case& bound_case,
                                       const std::vector<Port>& outputs) {
  if (auto odd = ExtremeInPorts(bound_case.inputs, Term::Owner::kInput, relations)) return odd;
  if (auto odd = ExtremeInAttributes(bound_case, relations)) return odd;
  if (auto odd = ExtremeInPorts(outputs, Term::Owner::kOutput, relations)) return odd;
  // Where the first inputs are constants, as for an operator that fills a shape, a scalar after them is usual.
  const Port* leading = LeadingInput(bound_case);
  if (leading != bound_case.inputs.data() || leading == nullptr || !leading->tensors[0].shape.empty()) {
    return std::nullopt;
  }
  return OddSize{OddSize::Why::kScalar, {Term::Owner::kInput, 0}};
}

std::optional<OddSize> FindOddWidth(const Relations& relations, const Case& bound_case) {
  const Term data{Term::Owner::kInput, 0};
  const Tensor* tensor = TensorOf(data, bound_case);
  if (tensor == nullptr || tensor->value || tensor->OriginShape().empty()) return std::nullopt;
  // Indexes and lengths come one for each token or request, so they have any width.
  if (tensor->dtype == DataType::kInt32 || tensor->dtype == DataType::kInt64) return std::nullopt;
  const Dims& shape = tensor->OriginShape();
  const int64_t width = shape.back();
  const bool is_long_vector = shape.size() == 1 && width >= kFewestTypicalElements;
  if (is_long_vector || IsModelWidth(width) || relations.usual_sizes.contains(width)) return std::nullopt;
  return OddSize{OddSize::Why::kWidth, {data.owner, data.index, static_cast<int>(shape.size()) - 1}, width};
}

std::optional<OddSize> FindLoneSize(const Relations& relations, const Case& bound_case,
                                    const std::vector<Port>& outputs) {
  const auto is_lone = [&](int64_t size, const Port* owner) {
    return size > kMaxLoneSize && !relations.usual_sizes.contains(size) &&
           !IsMatchedByATensor(size, owner, bound_case, outputs);
  };
  for (uint32_t index = 0; index < bound_case.inputs.size(); ++index) {
    const Port& port = bound_case.inputs[index];
    if (port.tensors.size() != 1 || &port == LeadingInput(bound_case)) continue;
    Term where{Term::Owner::kInput, index};
    for (const int64_t dim : port.tensors[0].OriginShape()) {
      if (is_lone(dim, &port)) return OddSize{OddSize::Why::kLongDim, where, dim};
      ++where.dim;
    }
  }
  return std::nullopt;
}

std::string Describe(const OddSize& odd, const Case& bound_case) {
  using enum OddSize::Why;
  const std::string name = NameOf(odd.where, bound_case);
  switch (odd.why) {
    case kEmpty:
    case kLongDim: return fmt::format("{}.dim{} is {}", name, odd.where.dim, odd.value);
    case kScalar: return name + " is a scalar";
    case kHighRank: return fmt::format("{} has rank {}", name, odd.value);
    case kManyElements: return fmt::format("{} has {} elements", name, odd.value);
    case kLongList: return fmt::format("{} has {} tensors", name, odd.value);
    case kLargeNumber: return fmt::format("{} holds {}", name, odd.value);
    case kNotFinite: return name + " is not finite";
    case kWidth: break;
  }
  return fmt::format("{}.dim{} is {}, which is no usual width", name, odd.where.dim, odd.value);
}

}  // namespace tilecheck
