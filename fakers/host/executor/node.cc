#include "fakers/host/executor/node.h"

#include <algorithm>

#include "fakers/host/context/tensor_conversion.h"

extern "C" {
[[gnu::weak]] void __asan_poison_memory_region(const volatile void* address, size_t size);
[[gnu::weak]] void __asan_unpoison_memory_region(const volatile void* address, size_t size);
}

namespace tilecheck {

void Node::Side::LayOut(const std::vector<Port>& ports, bool keep_absent_slots) {
  // Most cases have the tensors of the one before, with other shapes.
  const auto is_same = [](const Port& port, uint32_t count) { return count != 0 && port.tensors.size() == count; };
  if (std::ranges::equal(ports, counts, is_same)) return;
  counts.clear();
  slots.clear();
  slot_of_tensor.clear();
  slot_count = 0;
  for (const Port& port : ports) {
    const auto count = static_cast<uint32_t>(port.tensors.size());
    for (size_t i = 0; i < count; ++i) slot_of_tensor.push_back(slot_count + i);
    counts.push_back(count);
    slots.push_back(count == 0 && keep_absent_slots && !port.is_list ? 1 : count);
    slot_count += slots.back();
  }
}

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
  gert::TensorBase& made = Storage(index);
  filled_[index] = 1;
  Describe(tensor, made);
  made.SetPlacement(gert::kOnDeviceHbm);
  made.SetSize(static_cast<size_t>(ByteSize(tensor).value_or(0)));
  return made;
}

void Node::SetInputs(const Case& bound_case, const OpSignature& signature, Route route) {
  inputs_.LayOut(bound_case.inputs, TraitsOf(route).keeps_absent_slots);
  outputs_.LayOut(bound_case.outputs, TraitsOf(route).keeps_absent_slots);
  double_attrs_ = route == Route::kHandWritten ? signature.calls.double_attrs : std::span<const uint32_t>();
  info_.Reset(op_type_.c_str(), op_type_.c_str(), inputs_.counts, outputs_.counts, bound_case.attrs,
              {inputs_.slots, outputs_.slots, double_attrs_});
  filled_.assign(InputCount() + OutputCount(), 0);
  if (tensors_.size() < filled_.size()) tensors_.resize(filled_.size());
  if (contents_.size() < InputCount()) contents_.resize(InputCount());

  size_t index = 0;
  ForEachTensor(bound_case.inputs, [&](const Tensor& tensor) {
    const size_t slot = inputs_.slot_of_tensor[index];
    Describe(tensor, *Info().MutableInputTdInfo(slot));
    gert::TensorBase& made = Make(slot, tensor);
    if (tensor.value) {
      made.SetData(
          gert::TensorData(contents_[index].Assign(*tensor.value), nullptr, tensor.value->size(), gert::kOnHost));
    }
    ++index;
  });
}

void Node::SetOutputTypes(const std::vector<Port>& outputs) {
  size_t index = 0;
  ForEachTensor(outputs,
                [&](const Tensor& tensor) { Describe(tensor, *Info().MutableOutputTdInfo(OutputSlot(index++))); });
}

void Node::SetOutputs(const std::vector<Port>& outputs) {
  SetOutputTypes(outputs);
  size_t index = 0;
  ForEachTensor(outputs, [&](const Tensor& tensor) { Make(InputCount() + OutputSlot(index++), tensor); });
}

std::optional<size_t> Node::InputAt(const void* address) const {
  const uintptr_t offset = reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(tensors_.data());
  const std::vector<size_t>& slots = inputs_.slot_of_tensor;
  const size_t slot = offset / sizeof(TensorStorage);
  const auto found = std::ranges::lower_bound(slots, slot);
  return found != slots.end() && *found == slot ? std::optional<size_t>(found - slots.begin()) : std::nullopt;
}

bool Node::IsDouble(size_t attribute) const { return std::ranges::count(double_attrs_, attribute) != 0; }

}  // namespace tilecheck
