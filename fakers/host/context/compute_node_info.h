// The flat block from which a context answers questions about dtypes, formats, instances and attributes. After the
// header come a record per IR input, the input descriptors, the output descriptors, the attributes, and a record per
// IR output.
#pragma once

#include "fakers/host/context/runtime_attrs.h"
#include "fakers/host/context/storage_format.h"

namespace gert {

/// Which of the node's tensors belong to one IR input or output.
class AnchorInstanceInfo {
 public:
  AnchorInstanceInfo() = default;
  AnchorInstanceInfo(uint32_t start, uint32_t count) : instance_start_(start), instantiation_num_(count) {}

  size_t GetInstanceStart() const { return instance_start_; }
  size_t GetInstanceNum() const { return instantiation_num_; }
  void SetInstanceStart(uint32_t start) { instance_start_ = start; }
  void SetInstantiationNum(uint32_t count) { instantiation_num_ = count; }

 private:
  uint32_t instance_start_ = 0;
  uint32_t instantiation_num_ = 0;
  [[maybe_unused]] uint8_t reserved_[40] = {};
};

class CompileTimeTensorDesc {
 public:
  bool IsExist() const { return extend_ == 0; }
  void SetExist(bool exists) { extend_ = exists ? 0 : 1; }

  ge::DataType GetDataType() const { return data_type_; }
  void SetDataType(ge::DataType data_type) { data_type_ = data_type; }

  const StorageFormat& GetFormat() const { return storage_format_; }
  void SetStorageFormat(ge::Format format) { storage_format_.SetStorageFormat(format); }
  ge::Format GetStorageFormat() const { return GetFormat().GetStorageFormat(); }
  void SetOriginFormat(ge::Format format) { storage_format_.SetOriginFormat(format); }
  ge::Format GetOriginFormat() const { return GetFormat().GetOriginFormat(); }
  void SetExpandDimsType(const ExpandDimsType& expand_dims) { storage_format_.SetExpandDimsType(expand_dims); }
  ExpandDimsType GetExpandDimsType() const { return GetFormat().GetExpandDimsType(); }

 private:
  ge::DataType data_type_{};
  StorageFormat storage_format_;
  uint8_t extend_ = 0;
  [[maybe_unused]] uint8_t reserved_[39] = {};
};

/// Getters give null for an index out of range.
class ComputeNodeInfo {
 public:
  ComputeNodeInfo() = delete;
  ComputeNodeInfo(const ComputeNodeInfo&) = delete;
  ComputeNodeInfo& operator=(const ComputeNodeInfo&) = delete;

  /// The size of the block without its attributes. Fails on overflow.
  static ge::graphStatus CalcSize(size_t ir_inputs, size_t ir_outputs, size_t inputs, size_t outputs, size_t& size);
  /// Borrows the two strings.
  void Init(size_t ir_inputs, size_t ir_outputs, size_t inputs, size_t outputs, size_t attr_bytes, const char* name,
            const char* type);

  const char* GetNodeType() const { return node_type_; }
  const char* GetNodeName() const { return node_name_; }
  void SetNodeType(const char* type) { node_type_ = type; }
  void SetNodeName(const char* name) { node_name_ = name; }
  size_t GetIrInputsNum() const { return ir_inputs_num_; }
  size_t GetIrOutputsNum() const { return ir_outputs_num_; }
  size_t GetInputsNum() const { return inputs_num_; }
  size_t GetOutputsNum() const { return outputs_num_; }

  const AnchorInstanceInfo* GetInputInstanceInfo(size_t ir_index) const { return MutableInputInstanceInfo(ir_index); }
  const AnchorInstanceInfo* GetOutputInstanceInfo(size_t ir_index) const { return MutableOutputInstanceInfo(ir_index); }
  const CompileTimeTensorDesc* GetInputTdInfo(size_t index) const { return MutableInputTdInfo(index); }
  const CompileTimeTensorDesc* GetOutputTdInfo(size_t index) const { return MutableOutputTdInfo(index); }
  const RuntimeAttrs* GetAttrs() const { return MutableAttrs(); }

  AnchorInstanceInfo* MutableInputInstanceInfo(size_t ir_index) const;
  AnchorInstanceInfo* MutableOutputInstanceInfo(size_t ir_index) const;
  CompileTimeTensorDesc* MutableInputTdInfo(size_t index) const;
  CompileTimeTensorDesc* MutableOutputTdInfo(size_t index) const;
  RuntimeAttrs* MutableAttrs() const;

 private:
  uint8_t* Body(size_t records, size_t descriptors) const;

  const char* node_type_;
  const char* node_name_;
  size_t ir_inputs_num_;
  size_t inputs_num_;
  size_t outputs_num_;
  size_t ir_outputs_num_;
  size_t runtime_attr_size_;
  [[maybe_unused]] uint8_t reserved_[24];
  [[maybe_unused]] uint64_t place_holder;  ///< Where the body begins.
};

}  // namespace gert
