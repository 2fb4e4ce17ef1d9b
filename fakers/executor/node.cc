#include "fakers/executor/node.h"

#include <algorithm>

#include "fakers/context/tensor_conversion.h"

extern "C" {
[[gnu::weak]] void __asan_poison_memory_region(const volatile void* address, size_t size);
[[gnu::weak]] void __asan_unpoison_memory_region(const volatile void* address, size_t size);
}

namespace tilecheck {
namespace {

size_t CountTensors(const std::vector<Port>& ports, std::vector<uint32_t>& counts) {
  counts.resize(ports.size());
  size_t total = 0;
  for (size_t i = 0; i < ports.size(); ++i) total += counts[i] = static_cast<uint32_t>(ports[i].tensors.size());
  return total;
}

}  // namespace

void* Node::Contents::Assign(const Bytes& value) {
  if (value.size() >= capacity_) {
    capacity_ = 2 * value.size() + 64;
    buffer_ = std::make_unique<uint8_t[]>(capacity_);
  }
  if (__asan_poison_memory_region != nullptr) {
    __asan_poison_memory_region(buffer_.get(), capacity_);
    __asan_unpoison_memory_region(buffer_.get(), value.size());
  }
  std::ranges::copy(value, buffer_.get());
  return buffer_.get();
}

// The tensors own nothing, so each is simply made over the one before.
gert::TensorBase& Node::Make(size_t index, const Tensor& tensor) {
  if (tensor.view) {
    auto* view = new (&tensors_[index]) gert::TensorV2;
    for (const int64_t stride : tensor.view->strides) view->MutableStride().AppendStride(stride);
    view->SetOffset(tensor.view->offset);
  } else {
    new (&tensors_[index]) gert::Tensor;
  }
  gert::TensorBase& made = TensorAt(index);
  Describe(tensor, made);
  made.SetPlacement(gert::kOnDeviceHbm);
  made.SetSize(static_cast<size_t>(ByteSize(tensor).value_or(0)));
  return made;
}

void Node::SetInputs(const Case& bound_case) {
  inputs_ = CountTensors(bound_case.inputs, input_counts_);
  outputs_ = CountTensors(bound_case.outputs, output_counts_);
  info_.Reset(op_type_.c_str(), op_type_.c_str(), input_counts_, output_counts_, bound_case.attrs);
  if (tensors_.size() < inputs_ + outputs_) tensors_.resize(inputs_ + outputs_);
  if (contents_.size() < inputs_) contents_.resize(inputs_);

  size_t index = 0;
  ForEachTensor(bound_case.inputs, [&](const Tensor& tensor) {
    Describe(tensor, *Info().MutableInputTdInfo(index));
    gert::TensorBase& made = Make(index, tensor);
    if (tensor.value) {
      made.SetData(
          gert::TensorData(contents_[index].Assign(*tensor.value), nullptr, tensor.value->size(), gert::kOnHost));
    }
    ++index;
  });
}

void Node::SetOutputTypes(const std::vector<Port>& outputs) {
  gert::CompileTimeTensorDesc* description = Info().MutableOutputTdInfo(0);
  ForEachTensor(outputs, [&](const Tensor& tensor) { Describe(tensor, *description++); });
}

void Node::SetOutputs(const std::vector<Port>& outputs) {
  SetOutputTypes(outputs);
  size_t index = inputs_;
  ForEachTensor(outputs, [&](const Tensor& tensor) { Make(index++, tensor); });
}

std::optional<size_t> Node::InputAt(const void* address) const {
  const uintptr_t offset = reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(tensors_.data());
  const size_t index = offset / sizeof(TensorStorage);
  return index < inputs_ ? std::optional(index) : std::nullopt;
}

}  // namespace tilecheck
