// The memory behind a context. Both classes keep their allocations from one use to the next.
#pragma once

#include <span>
#include <vector>

#include "fakers/host/context/kernel_context.h"
#include "harness/model/attribute.h"

namespace tilecheck {

/// Where a caller of tiling lays a node out otherwise than the graph runtime does.
struct NodeHabits {
  std::span<const uint32_t> input_slots{};  ///< The flat indexes that each IR input takes up; empty for its count.
  std::span<const uint32_t> output_slots{};
  std::span<const uint32_t> double_attrs{};  ///< The float attributes that take 8 bytes.
};

/// A gert::ComputeNodeInfo.
class NodeInfoMemory {
 public:
  /// Lays out a node with so many tensors per IR input and output, leaving the descriptors zeroed. Borrows the strings.
  gert::ComputeNodeInfo& Reset(const char* type, const char* name, std::span<const uint32_t> input_counts,
                               std::span<const uint32_t> output_counts, std::span<const Attribute> attrs,
                               const NodeHabits& habits = {});

  gert::ComputeNodeInfo& Info() { return *reinterpret_cast<gert::ComputeNodeInfo*>(bytes_.data()); }
  size_t ByteSize() const { return bytes_.size(); }

 private:
  Bytes bytes_;
};

/// A KernelRunContext and its slots.
class ContextMemory {
 public:
  ContextMemory() = default;
  ContextMemory(const ContextMemory&) = delete;
  ContextMemory& operator=(const ContextMemory&) = delete;
  ~ContextMemory();

  /// Makes zeroed slots. Borrows the node.
  void Reset(const gert::ComputeNodeInfo& node, size_t inputs, size_t outputs);

  gert::Chain& Input(size_t index) { return slots_[index]; }
  gert::Chain& Output(size_t index) { return slots_[inputs_ + index]; }
  void SetInput(size_t index, const void* borrowed) { Input(index).GetValue<const void*>() = borrowed; }
  void SetOutput(size_t index, const void* borrowed) { Output(index).GetValue<const void*>() = borrowed; }

  template <class Context>
  Context* As() {
    return reinterpret_cast<Context*>(header_.data());
  }

 private:
  Bytes header_;
  std::vector<gert::Chain> slots_;
  size_t inputs_ = 0;
};

}  // namespace tilecheck
