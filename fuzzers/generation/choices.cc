#include "fuzzers/generation/choices.h"

#include <algorithm>

#include "harness/model/random.h"

namespace tilecheck {
namespace {

// An integer attribute up to this may select a mode; a larger one is a size.
constexpr int64_t kMaxModeNumber = 8;
// A dim of 1 equals so many others by chance that changing it seldom works at the first try.
constexpr size_t kLastDims = 4;
constexpr size_t kChoicesPerInput = 3 + kLastDims;

uint64_t ChoiceOf(const AttrValue& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return std::hash<std::string>()(*text);
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? 1 : 0;
  const auto* number = std::get_if<int64_t>(&value);
  return number != nullptr ? static_cast<uint64_t>(std::clamp<int64_t>(*number, -1, kMaxModeNumber + 1)) : 0;
}

}  // namespace

std::vector<uint64_t> ChoicesOf(const Case& bound_case) {
  std::vector<uint64_t> choices;
  choices.reserve(bound_case.attrs.size() + kChoicesPerInput * bound_case.inputs.size());
  for (const Attribute& attr : bound_case.attrs) choices.push_back(ChoiceOf(attr.value));
  for (const Port& port : bound_case.inputs) {
    if (port.tensors.empty()) {
      choices.insert(choices.end(), kChoicesPerInput, 0);
      continue;
    }
    const Tensor& tensor = port.tensors[0];
    const Dims& shape = tensor.OriginShape();
    choices.insert(choices.end(), {1, KeyOf(tensor.dtype, tensor.format), shape.size()});
    for (size_t back = 1; back <= kLastDims; ++back) {
      choices.push_back(back <= shape.size() && shape[shape.size() - back] > 1 ? 1 : 0);
    }
  }
  return choices;
}

}  // namespace tilecheck
