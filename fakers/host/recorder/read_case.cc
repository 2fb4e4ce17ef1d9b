#include "fakers/host/recorder/read_case.h"

#include <sys/uio.h>
#include <unistd.h>

#include "fakers/host/context/tensor_conversion.h"

namespace tilecheck {
namespace {

constexpr int64_t kMaxConstantBytes = 1 << 20;

// Tests give constants shapes that their buffers do not fill, so the kernel does the copy: it stops at an unmapped
// page.
Bytes CopyReadable(const void* address, size_t size) {
  Bytes bytes(size);
  const iovec to{bytes.data(), size};
  const iovec from{const_cast<void*>(address), size};
  process_vm_readv(getpid(), &to, 1, &from, 1, 0);
  return bytes;
}

Format ToFormat(ge::Format format) {
  const int32_t primary = ge::GetPrimaryFormat(format);
  return primary < ge::FORMAT_END ? static_cast<Format>(primary) : Format::kND;
}

Tensor ReadTensor(const gert::Tensor& source, const gert::CompileTimeTensorDesc& description) {
  Tensor tensor;
  const ge::DataType dtype = description.GetDataType() != ge::DT_MAX ? description.GetDataType() : source.GetDataType();
  tensor.dtype = static_cast<uint32_t>(dtype) < ge::DT_MAX ? static_cast<DataType>(dtype) : DataType::kUndefined;
  tensor.format = ToFormat(description.GetStorageFormat());
  if (const Format origin = ToFormat(description.GetOriginFormat()); origin != tensor.format)
    tensor.origin_format = origin;
  ReadDims(source.GetStorageShape(), tensor.shape);
  if (source.GetOriginShape() != source.GetStorageShape())
    ReadDims(source.GetOriginShape(), tensor.origin_shape.emplace());

  const gert::ExpandDimsType rule = description.GetExpandDimsType();
  for (size_t i = 0; i < rule.GetFullSize(); ++i) tensor.expand_dims += rule.IsExpandIndex(i) ? '1' : '0';
  if (source.GetVersion() == gert::kTensorV2) {
    const auto& view = static_cast<const gert::TensorV2&>(static_cast<const gert::TensorBase&>(source));
    const int64_t* strides = &view.GetStride()[0];
    tensor.view = View{{strides, strides + std::min(view.GetStride().GetDimNum(), kMaxRank)}, view.GetOffset()};
  }
  return tensor;
}

void ReadValue(const gert::Tensor& source, Tensor& tensor) {
  const auto size = ByteSize(tensor);
  if (source.GetAddr() == nullptr || !size || *size > kMaxConstantBytes) return;
  tensor.value = CopyReadable(source.GetAddr(), static_cast<size_t>(*size));
}

}  // namespace

Case ReadCase(gert::TilingContext& context) {
  const gert::ComputeNodeInfo& node = *context.GetComputeNodeInfo();
  Case read{.inputs = std::vector<Port>(node.GetIrInputsNum()),
            .outputs = std::vector<Port>(node.GetIrOutputsNum()),
            .deterministic = context.GetDeterministic(),
            .deterministic_level = context.GetDeterministicLevel()};
  if (const gert::TilingData* data = context.GetRawTilingData()) read.tiling_capacity = data->GetCapacity();

  size_t slot = 0;
  for (size_t i = 0; i < read.inputs.size(); ++i) {
    const size_t count = node.GetInputInstanceInfo(i)->GetInstanceNum();
    read.inputs[i].is_list = count > 1;
    for (const size_t end = slot + count; slot < end; ++slot) {
      const gert::Tensor* source = context.GetInputTensor(slot);
      if (source == nullptr) continue;
      ReadValue(*source, read.inputs[i].tensors.emplace_back(ReadTensor(*source, *node.GetInputTdInfo(slot))));
    }
  }
  for (size_t i = 0; i < read.outputs.size(); ++i) {
    const size_t count = node.GetOutputInstanceInfo(i)->GetInstanceNum();
    read.outputs[i].is_list = count > 1;
    for (const size_t end = slot + count; slot < end; ++slot) {
      const gert::Tensor* source = context.GetInputTensor(slot);
      read.outputs[i].tensors.push_back(source != nullptr
                                            ? ReadTensor(*source, *node.GetOutputTdInfo(slot - node.GetInputsNum()))
                                            : Tensor{.is_null = true});
    }
  }
  return read;
}

}  // namespace tilecheck
