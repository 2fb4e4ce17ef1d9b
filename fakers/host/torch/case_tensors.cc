#include "fakers/host/torch/case_tensors.h"

#include <fmt/format.h>

#include "fakers/host/torch/tensor_impl.h"

namespace tilecheck::direct {
namespace {

/// The number of elements from the first of the storage to the last that the view reaches.
int64_t ElementsBehindView(const Tensor& tensor, const View& view) {
  int64_t last = view.offset;
  bool fits = view.offset >= 0 && view.strides.size() == tensor.shape.size();
  for (size_t i = 0; fits && i < tensor.shape.size(); ++i) {
    int64_t reach = 0;
    fits = view.strides[i] >= 0 &&
           !__builtin_mul_overflow(std::max<int64_t>(tensor.shape[i], 1) - 1, view.strides[i], &reach) &&
           !__builtin_add_overflow(last, reach, &last) && last < INT64_MAX;
  }
  if (!fits) throw Refusal("PyTorch has no tensor with these strides");
  return last + 1;
}

}  // namespace

at::Tensor TensorOnDevice(const Tensor& given, const std::string& name) {
  const std::optional<at::ScalarType> type = ScalarTypeOf(given.dtype);
  if (!type) throw Refusal(fmt::format("{} is {}, which PyTorch lacks", name, ToString(given.dtype)));
  const at::TensorOptions options = at::TensorOptions(*type).device(at::kPrivateUse1);
  at::TensorImpl impl =
      at::empty(given.view ? Dims{ElementsBehindView(given, *given.view)} : given.shape, options).Impl();
  if (given.view)
    std::tie(impl.sizes, impl.strides, impl.offset) = std::tie(given.shape, given.view->strides, given.view->offset);
  FindOnDevice(impl.start).allocation->facts.name = name;
  return at::Tensor(std::make_shared<at::TensorImpl>(std::move(impl)));
}

at::Tensor TensorOfInput(const Tensor& given, const DirectBuffer& facts, const gert::TilingContext& context) {
  at::Tensor tensor = TensorOnDevice(given, facts.name);
  Allocation& allocation = *FindOnDevice(tensor.Impl().start).allocation;
  allocation.facts.origin = DirectBuffer::Origin::kInput;
  allocation.facts.input = facts.input;
  allocation.facts.may_be_changed = facts.may_be_changed;
  allocation.input_tensor = given.view ? nullptr : context.GetInputTensor(facts.input);
  return tensor;
}

}  // namespace tilecheck::direct
