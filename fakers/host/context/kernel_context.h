// What every context is underneath: a list of untyped slots, and the node's description.
#pragma once

#include <cstdlib>
#include <type_traits>

#include "fakers/host/context/compute_node_info.h"

using UINT32 = unsigned int;
using KernelStatus = UINT32;
using FreeCallback = void (*)(void*);

struct AsyncAnyValue {
  union {
    void* pointer;
    unsigned char inplace[sizeof(void*)];
  } data;
  FreeCallback deleter;
};

struct KernelRunContext {
  size_t input_size;
  size_t output_size;
  const void* compute_node_info;
  const void* kernel_extend_info;
  AsyncAnyValue** output_start;
  AsyncAnyValue* values[1];  ///< The first of them: inputs, then outputs.
};

namespace gert {

/// One slot. A value no larger than a pointer lies in the slot itself.
class Chain {
 public:
  using Deleter = void (*)(void*);

  template <class T>
  T* GetPointer() {
    return static_cast<T*>(sizeof(T) <= sizeof(void*) ? any_value_.data.inplace : any_value_.data.pointer);
  }
  template <class T>
  const T* GetPointer() const {
    return const_cast<Chain*>(this)->GetPointer<T>();
  }
  template <class T>
  T& GetValue() {
    return *GetPointer<T>();
  }
  template <class T>
  const T& GetValue() const {
    return *GetPointer<T>();
  }

  /// Deletes what the slot owned before.
  void Set(void* data, Deleter deleter);
  template <class T>
  void SetWithDefaultDeleter(T* data) {
    Set(data, [](void* owned) { delete static_cast<T*>(owned); });
  }
  bool HasDeleter() const { return any_value_.deleter != nullptr; }

 private:
  AsyncAnyValue any_value_;
};

/// Getters give null, or zero, for an index out of range.
class KernelContext {
 public:
  static bool IsInlineSize(size_t size) { return size <= sizeof(void*); }

  size_t GetInputNum() const { return context_.input_size; }
  size_t GetOutputNum() const { return context_.output_size; }
  Chain* MutableInput(size_t index) const;
  Chain* GetOutput(size_t index);
  Chain* GetOutput2(size_t index) { return GetOutput(index); }
  const Chain* GetInput(size_t index) const { return MutableInput(index); }
  const Chain* GetOutput(size_t index) const { return const_cast<KernelContext*>(this)->GetOutput(index); }

  template <class T>
  T* MutableInputPointer(size_t index) const {
    Chain* slot = MutableInput(index);
    return slot != nullptr ? slot->GetPointer<T>() : nullptr;
  }
  template <class T>
  const T* GetInputPointer(size_t index) const {
    return MutableInputPointer<T>(index);
  }
  template <class T>
  T GetInputValue(size_t index) const {
    const T* value = GetInputPointer<T>(index);
    return value != nullptr ? *value : T{};
  }
  const char* GetInputStrPointer(size_t index) const;
  template <class T>
  T* GetOutputPointer(size_t index) {
    Chain* slot = GetOutput(index);
    return slot != nullptr ? slot->GetPointer<T>() : nullptr;
  }
  template <class T>
  const T* GetOutputPointer(size_t index) const {
    return const_cast<KernelContext*>(this)->GetOutputPointer<T>(index);
  }

  const void* GetComputeNodeExtend() const { return context_.compute_node_info; }
  const void* GetKernelExtend() const { return context_.kernel_extend_info; }
  KernelRunContext* GetContext() { return &context_; }
  const KernelRunContext* GetContext() const { return &context_; }

 private:
  KernelRunContext context_;
};

class KernelExtendInfo {
 public:
  KernelExtendInfo() = delete;

  const char* GetKernelName() const { return kernel_name_; }
  const char* GetKernelType() const { return kernel_type_; }
  void SetKernelName(const char* name) { kernel_name_ = name; }
  void SetKernelType(const char* type) { kernel_type_ = type; }

 private:
  const char* kernel_name_;
  const char* kernel_type_;
  [[maybe_unused]] uint8_t reserved_[56];
};

/// A plain `index` counts the tensors that are present. An `ir_index` counts the inputs that the operator declares.
class ExtendedKernelContext : protected KernelContext {
 public:
  const ComputeNodeInfo* GetComputeNodeInfo() const;
  const char* GetNodeType() const;
  const char* GetNodeName() const;
  size_t GetComputeNodeInputNum() const;
  size_t GetComputeNodeOutputNum() const;
  const RuntimeAttrs* GetAttrs() const;

  const CompileTimeTensorDesc* GetInputDesc(size_t index) const;
  const CompileTimeTensorDesc* GetOutputDesc(size_t index) const;
  const CompileTimeTensorDesc* GetDynamicInputDesc(size_t ir_index, size_t instance) const;
  const CompileTimeTensorDesc* GetOptionalInputDesc(size_t ir_index) const { return GetDynamicInputDesc(ir_index, 0); }
  const CompileTimeTensorDesc* GetRequiredInputDesc(size_t ir_index) const { return GetDynamicInputDesc(ir_index, 0); }
  const AnchorInstanceInfo* GetIrInputInstanceInfo(size_t ir_index) const;
  const AnchorInstanceInfo* GetIrOutputInstanceInfo(size_t ir_index) const;

  const KernelExtendInfo* GetExtendInfo() const;
  const char* GetKernelName() const;
  const char* GetKernelType() const;

 protected:
  /// The plain index of an instance of an IR input, or one that is out of every range.
  size_t FlatIndex(size_t ir_index, size_t instance) const;

  template <class T>
  const T* GetDynamicInputPointer(size_t ir_index, size_t instance) const {
    return GetInputPointer<T>(FlatIndex(ir_index, instance));
  }
};

}  // namespace gert
