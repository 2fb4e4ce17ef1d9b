// A bound case as CANN describes it: a ComputeNodeInfo and a gert::Tensor for each input and output.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "fakers/context/context_memory.h"
#include "harness/model/case.h"

namespace tilecheck {

/// Holds one case at a time, and reuses its memory for the next.
class Node {
 public:
  explicit Node(std::string op_type) : op_type_(std::move(op_type)) {}

  /// Describes the inputs and the attributes, and makes room for the outputs. Only inputs with a value have contents.
  void SetInputs(const Case& bound_case);
  /// Describes the outputs' dtypes and formats, which is all that inference sees. They are as many as in the case.
  void SetOutputTypes(const std::vector<Port>& outputs);
  /// Also makes their tensors.
  void SetOutputs(const std::vector<Port>& outputs);

  gert::ComputeNodeInfo& Info() { return info_.Info(); }
  size_t InputCount() const { return inputs_; }
  size_t OutputCount() const { return outputs_; }

  /// Inputs come first, then outputs.
  gert::TensorBase& TensorAt(size_t index) { return *reinterpret_cast<gert::TensorBase*>(&tensors_[index]); }

  /// The flat index of the input at this address, if one is.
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

  gert::TensorBase& Make(size_t index, const Tensor& tensor);

  std::string op_type_;
  NodeInfoMemory info_;
  std::vector<uint32_t> input_counts_;
  std::vector<uint32_t> output_counts_;
  std::vector<TensorStorage> tensors_;
  std::vector<Contents> contents_;
  size_t inputs_ = 0;
  size_t outputs_ = 0;
};

}  // namespace tilecheck
