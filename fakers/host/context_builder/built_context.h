// What a context builder gathers, and what it builds from that.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "fakers/host/context/context_memory.h"
#include "fakers/host/context/tiling_context.h"

namespace gert {

class ContextHolderImpl {
 public:
  ContextHolderImpl() = default;
  ~ContextHolderImpl();

  std::string type;
  std::string name;
  std::vector<tilecheck::Attribute> attrs;
  tilecheck::NodeInfoMemory node;
  tilecheck::ContextMemory context;
  std::shared_ptr<const void> tiling_data;
  std::unique_ptr<uint8_t[]> own_workspaces;         ///< A ContinuousVector, for the earlier form of the builder.
  std::vector<std::unique_ptr<Tensor>> own_tensors;  ///< For the same form.
  std::vector<Shape> output_shapes;
  std::vector<Range<Shape>> output_ranges;
};

class ContextBuilderImpl {
 public:
  /// The inputs or the outputs.
  struct Side {
    void SetCounts(const std::vector<uint32_t>& per_ir_port);
    /// Ignores an index past the counts, as CANN does.
    void Describe(size_t index, ge::DataType dtype, const StorageFormat& format);
    void Add(const std::vector<Tensor*>& tensors);

    std::vector<uint32_t> counts;
    std::vector<CompileTimeTensorDesc> descriptors;
    std::vector<const void*> values;
    bool holds_only_shapes = false;  ///< Then the descriptors do not come from the values.
  };

  /// The node, in a context with so many zeroed slots.
  std::unique_ptr<ContextHolderImpl> Build(size_t input_slots, size_t output_slots) const;

  std::string type;
  std::string name;
  std::vector<tilecheck::Attribute> attrs;
  Side inputs;
  Side outputs;
  const void* compile_info = nullptr;
  const void* platform_info = nullptr;
  const char* json = nullptr;
  int32_t deterministic = 0;
  int32_t deterministic_level = 0;
  std::shared_ptr<const void> tiling_data;
  const ContinuousVector* workspaces = nullptr;
  const Dim3* simt_block_dim = nullptr;
  const Dim3* simt_grid_dim = nullptr;
};

}  // namespace gert

namespace tilecheck {

/// The attributes of a live context that a builder made, with the types that the context itself has lost. They have no
/// names. Null for any other context.
const std::vector<Attribute>* AttributesOfBuiltContext(const void* context);

}  // namespace tilecheck
