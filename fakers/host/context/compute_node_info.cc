#include "fakers/host/context/compute_node_info.h"

namespace gert {

ge::graphStatus ComputeNodeInfo::CalcSize(size_t ir_inputs, size_t ir_outputs, size_t inputs, size_t outputs,
                                          size_t& size) {
  const __uint128_t total = sizeof(ComputeNodeInfo) +
                            (__uint128_t{ir_inputs} + ir_outputs) * sizeof(AnchorInstanceInfo) +
                            (__uint128_t{inputs} + outputs) * sizeof(CompileTimeTensorDesc);
  size = static_cast<size_t>(total);
  return size == total ? ge::GRAPH_SUCCESS : ge::GRAPH_FAILED;
}

void ComputeNodeInfo::Init(size_t ir_inputs, size_t ir_outputs, size_t inputs, size_t outputs, size_t attr_bytes,
                           const char* name, const char* type) {
  node_type_ = type;
  node_name_ = name;
  ir_inputs_num_ = ir_inputs;
  inputs_num_ = inputs;
  outputs_num_ = outputs;
  ir_outputs_num_ = ir_outputs;
  runtime_attr_size_ = attr_bytes;
}

uint8_t* ComputeNodeInfo::Body(size_t records, size_t descriptors) const {
  return reinterpret_cast<uint8_t*>(const_cast<ComputeNodeInfo*>(this)) + offsetof(ComputeNodeInfo, place_holder) +
         records * sizeof(AnchorInstanceInfo) + descriptors * sizeof(CompileTimeTensorDesc);
}

AnchorInstanceInfo* ComputeNodeInfo::MutableInputInstanceInfo(size_t ir_index) const {
  return ir_index < ir_inputs_num_ ? reinterpret_cast<AnchorInstanceInfo*>(Body(ir_index, 0)) : nullptr;
}

AnchorInstanceInfo* ComputeNodeInfo::MutableOutputInstanceInfo(size_t ir_index) const {
  if (ir_index >= ir_outputs_num_) return nullptr;
  return reinterpret_cast<AnchorInstanceInfo*>(Body(ir_inputs_num_ + ir_index, inputs_num_ + outputs_num_) +
                                               runtime_attr_size_);
}

CompileTimeTensorDesc* ComputeNodeInfo::MutableInputTdInfo(size_t index) const {
  return index < inputs_num_ ? reinterpret_cast<CompileTimeTensorDesc*>(Body(ir_inputs_num_, index)) : nullptr;
}

CompileTimeTensorDesc* ComputeNodeInfo::MutableOutputTdInfo(size_t index) const {
  if (index >= outputs_num_) return nullptr;
  return reinterpret_cast<CompileTimeTensorDesc*>(Body(ir_inputs_num_, inputs_num_ + index));
}

RuntimeAttrs* ComputeNodeInfo::MutableAttrs() const {
  return reinterpret_cast<RuntimeAttrs*>(Body(ir_inputs_num_, inputs_num_ + outputs_num_));
}

}  // namespace gert
