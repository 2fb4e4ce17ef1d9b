// A bound case as CANN describes it: a ComputeNodeInfo and a gert::Tensor for each input and output.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "fakers/host/context/context_memory.h"
#include "harness/model/signature.h"

namespace tilecheck {

/// Holds one case at a time, and reuses its memory for the next.
class Node {
 public:
  explicit Node(std::string op_type) : op_type_(std::move(op_type)) {}

  /// Describes the inputs and the attributes, and makes room for the outputs. Only inputs with a value have contents.
  void SetInputs(const Case& bound_case, const OpSignature& signature, Route route);
  /// Describes the outputs' dtypes and formats, which is all that inference sees. They are as many as in the case.
  void SetOutputTypes(const std::vector<Port>& outputs);
  /// Also makes their tensors.
  void SetOutputs(const std::vector<Port>& outputs);

  gert::ComputeNodeInfo& Info() { return info_.Info(); }
  /// The flat indexes of the context. On some routes an absent optional tensor takes one up.
  size_t InputCount() const { return inputs_.slot_count; }
  size_t OutputCount() const { return outputs_.slot_count; }

  /// Inputs come first, then outputs. Null in the slot of an absent tensor.
  gert::TensorBase* TensorAt(size_t slot) { return filled_[slot] != 0 ? &Storage(slot) : nullptr; }

  /// The slot, among the outputs, of the case's output tensor with this index.
  size_t OutputSlot(size_t index) const { return outputs_.slot_of_tensor[index]; }

  /// Whether this attribute is a float that takes 8 bytes.
  bool IsDouble(size_t attribute) const;

  /// The index, among the input tensors of the case, of the one at this address, if one is.
  std::optional<size_t> InputAt(const void* address) const;

 private:
  struct alignas(gert::TensorV2) TensorStorage {
    uint8_t bytes[sizeof(gert::TensorV2)];
  };

  /// A copy of a constant, whose end AddressSanitizer guards although the buffer may be longer.
  class Contents {
   public:
    void* Assign(const Bytes& value);

   private:
    std::unique_ptr<uint8_t[]> buffer_;
    size_t capacity_ = 0;
  };

  /// Where the tensors of the inputs, or of the outputs, lie.
  struct Side {
    std::vector<uint32_t> counts;  ///< By IR index, as `slots` is.
    std::vector<uint32_t> slots;
    std::vector<size_t> slot_of_tensor;
    size_t slot_count = 0;

    void LayOut(const std::vector<Port>& ports, bool keep_absent_slots);
  };

  gert::TensorBase& Storage(size_t slot) { return *reinterpret_cast<gert::TensorBase*>(&tensors_[slot]); }
  gert::TensorBase& Make(size_t index, const Tensor& tensor);

  std::string op_type_;
  NodeInfoMemory info_;
  Side inputs_;
  Side outputs_;
  std::span<const uint32_t> double_attrs_;
  Bytes filled_;  ///< By slot: whether it holds a tensor.
  std::vector<TensorStorage> tensors_;
  std::vector<Contents> contents_;
};

}  // namespace tilecheck
