#include "fuzzers/generation/runnable.h"

#include <algorithm>

#include "fuzzers/generation/fresh_case.h"
#include "harness/model/fill.h"
#include "harness/model/names.h"
#include "harness/model/storage_shape.h"

namespace tilecheck {
namespace {

// A vector such as a bias keeps its rank under the format of the first tensor, which it goes with.
void FitFormat(const PortSpec* spec, bool is_first, Tensor& tensor) {
  const auto rank = RankOf(tensor.format);
  if (!rank || !IsPlainFormat(tensor.format) || tensor.infer_shape || tensor.shape.size() == *rank) return;
  if (spec == nullptr || std::ranges::count(spec->formats, tensor.format) == 0) {
    tensor.format = Format::kND;
    tensor.origin_format.reset();
  } else if (tensor.expand_dims.empty() && !tensor.value && (is_first || tensor.shape.size() != 1)) {
    Dims shape = tensor.shape;
    FitRank(shape, *rank);
    SetOriginShape(tensor, shape);
  }
}

// What the tensor would hold without its zero dims: an empty tensor's other dims are those of a real one.
std::optional<int64_t> Extent(const Tensor& tensor) {
  int64_t extent = 1;
  for (const int64_t dim : tensor.shape) {
    if (dim < 0 || __builtin_mul_overflow(extent, std::max<int64_t>(dim, 1), &extent)) return std::nullopt;
  }
  return extent;
}

// An OpDef does not tell a list such as `axes` from one number such as `axis`, which no framework leaves empty.
bool NamesAList(const std::string& name) {
  const std::string folded = FoldName(name);
  return folded.ends_with("shape") || (folded.ends_with('s') && !folded.ends_with("axis"));
}

bool GiveContents(GeneratorContext& context, const Case& test_case, size_t port, Tensor& tensor) {
  const PortSpec& spec = context.signature.inputs[port];
  const int64_t count = *ElementCount(tensor.shape);
  if (spec.scalar && count != 1) return false;
  if (tensor.fill && !WhyFillDoesNotFit(tensor).empty()) tensor.fill.reset();
  if (!spec.NeedsValue() && !context.inputs_read[port]) return true;
  if (tensor.fill && count <= kMaxConstantElements) SpellOutFill(tensor);
  if (count == 0 && !NamesAList(spec.name)) return false;
  if (tensor.value) return true;
  if (count > kMaxConstantElements) return !spec.NeedsValue();
  SetIntegers(tensor,
              DeriveIntegers(context.chooser, IdOfInput(port), BaseShape(test_case), static_cast<size_t>(count)));
  return true;
}

// A shape that InferShape did not give is a guess, and must not make a finding look likelier than it is.
void CompleteOutputs(GeneratorContext& context, Case& test_case) {
  const auto pending = [](const Port& port) { return std::ranges::any_of(port.tensors, &Tensor::infer_shape); };
  if (!context.signature.has_infer_shape && std::ranges::any_of(test_case.outputs, pending))
    GuessOutputs(context, test_case);
  bool any_empty = false;
  const auto note_empty = [&](const Tensor& t) { any_empty |= !t.value && std::ranges::count(t.shape, 0) != 0; };
  ForEachTensor(test_case.inputs, note_empty);
  ForEachTensor(test_case.outputs, note_empty);
  ForEachTensor(test_case.outputs, [&](Tensor& tensor) {
    if (tensor.infer_shape || tensor.is_null) return;
    if (context.signature.has_infer_shape && tensor.shape.empty()) {
      tensor.infer_shape = true;
    } else if (any_empty && std::ranges::count(tensor.shape, 0) == 0) {
      Dims shape = tensor.OriginShape();
      FitRank(shape, std::max<size_t>(shape.size(), 1));
      shape[0] = 0;
      SetOriginShape(tensor, shape);
    }
  });
}

}  // namespace

bool MakeRunnable(GeneratorContext& context, Case& test_case) {
  CompleteOutputs(context, test_case);
  int64_t bytes = 0;
  for (const bool is_input : {true, false}) {
    std::vector<Port>& ports = is_input ? test_case.inputs : test_case.outputs;
    const std::vector<PortSpec>& specs = is_input ? context.signature.inputs : context.signature.outputs;
    for (size_t i = 0; i < ports.size(); ++i) {
      const PortSpec* spec = i < specs.size() ? &specs[i] : nullptr;
      for (Tensor& tensor : ports[i].tensors) {
        FitFormat(spec, i == 0, tensor);
        const auto extent = Extent(tensor);
        if (!extent || *extent > int64_t{1} << context.size_bits) return false;
        bytes += *extent * BitsOf(tensor.dtype) / 8;
        if (is_input && spec != nullptr && !GiveContents(context, test_case, i, tensor)) return false;
      }
    }
  }
  return bytes <= context.memory_bytes;
}

}  // namespace tilecheck
