#include "fakers/host/context/kernel_context.h"

namespace gert {

void Chain::Set(void* data, Deleter deleter) {
  if (HasDeleter()) any_value_.deleter(any_value_.data.pointer);
  any_value_.data.pointer = data;
  any_value_.deleter = deleter;
}

Chain* KernelContext::MutableInput(size_t index) const {
  if (index >= context_.input_size) return nullptr;
  return reinterpret_cast<Chain*>((context_.output_start - context_.input_size)[index]);
}

Chain* KernelContext::GetOutput(size_t index) {
  return index < context_.output_size ? reinterpret_cast<Chain*>(context_.output_start[index]) : nullptr;
}

const char* KernelContext::GetInputStrPointer(size_t index) const { return GetInputValue<const char*>(index); }

const ComputeNodeInfo* ExtendedKernelContext::GetComputeNodeInfo() const {
  return static_cast<const ComputeNodeInfo*>(GetComputeNodeExtend());
}

// Tests clear the description to see how an operator copes, and CANN then answers with null or zero.
#define TILECHECK_FROM_NODE(call) \
  (GetComputeNodeInfo() != nullptr ? GetComputeNodeInfo()->call : decltype(GetComputeNodeInfo()->call){})

const char* ExtendedKernelContext::GetNodeType() const { return TILECHECK_FROM_NODE(GetNodeType()); }
const char* ExtendedKernelContext::GetNodeName() const { return TILECHECK_FROM_NODE(GetNodeName()); }
size_t ExtendedKernelContext::GetComputeNodeInputNum() const { return TILECHECK_FROM_NODE(GetInputsNum()); }
size_t ExtendedKernelContext::GetComputeNodeOutputNum() const { return TILECHECK_FROM_NODE(GetOutputsNum()); }
const RuntimeAttrs* ExtendedKernelContext::GetAttrs() const { return TILECHECK_FROM_NODE(GetAttrs()); }

const CompileTimeTensorDesc* ExtendedKernelContext::GetInputDesc(size_t index) const {
  return TILECHECK_FROM_NODE(GetInputTdInfo(index));
}

const CompileTimeTensorDesc* ExtendedKernelContext::GetOutputDesc(size_t index) const {
  return TILECHECK_FROM_NODE(GetOutputTdInfo(index));
}

const AnchorInstanceInfo* ExtendedKernelContext::GetIrInputInstanceInfo(size_t ir_index) const {
  return TILECHECK_FROM_NODE(GetInputInstanceInfo(ir_index));
}

const AnchorInstanceInfo* ExtendedKernelContext::GetIrOutputInstanceInfo(size_t ir_index) const {
  return TILECHECK_FROM_NODE(GetOutputInstanceInfo(ir_index));
}

const CompileTimeTensorDesc* ExtendedKernelContext::GetDynamicInputDesc(size_t ir_index, size_t instance) const {
  return GetInputDesc(FlatIndex(ir_index, instance));
}

size_t ExtendedKernelContext::FlatIndex(size_t ir_index, size_t instance) const {
  const AnchorInstanceInfo* record = GetIrInputInstanceInfo(ir_index);
  return record != nullptr && instance < record->GetInstanceNum() ? record->GetInstanceStart() + instance : SIZE_MAX;
}

const KernelExtendInfo* ExtendedKernelContext::GetExtendInfo() const {
  return static_cast<const KernelExtendInfo*>(GetKernelExtend());
}

const char* ExtendedKernelContext::GetKernelName() const {
  return GetExtendInfo() != nullptr ? GetExtendInfo()->GetKernelName() : nullptr;
}

const char* ExtendedKernelContext::GetKernelType() const {
  return GetExtendInfo() != nullptr ? GetExtendInfo()->GetKernelType() : nullptr;
}

}  // namespace gert
