// What the runtime hands to the device to run an operator on AICPU, on made-up addresses. See docs/launch.md.
#pragma once

#include <optional>
#include <vector>

#include "harness/aicpu/ext_info.h"
#include "harness/model/signature.h"

namespace tilecheck {

constexpr size_t kKernelBlockBytes = 112;

/// Where the parts lie. Tensor i, counting inputs and then outputs, is at kTensorAddress + i * kTensorSpacing.
constexpr uint64_t kWorkspaceAddress = 0x1000'0000;
constexpr uint64_t kAddressTableAddress = 0x2000'0000;
constexpr uint64_t kExtInfoAddress = 0x3000'0000;
constexpr uint64_t kTensorAddress = 0x1000'0000'0000;
constexpr uint64_t kTensorSpacing = 0x100'0000'0000;

/// What the compiler leaves for a node, whatever its shapes.
struct CompiledTask {
  ShapeClass shape_class = ShapeClass::kInputShapes;
  Bytes args{};  ///< The start of the kernel block.
  Bytes task_info{};
  size_t declared_task_info_bytes = 0;
  Bytes ext_info{};
  size_t declared_ext_info_bytes = 0;
};

struct LaunchTensor {
  ShapeEntry shape{};
  std::optional<Bytes> host_data{};  ///< The contents of an input that lies in host memory.
  Dims upper_bounds{};               ///< Per dim, for an output of ShapeClass::kRange.
};

struct InlinedInput {
  size_t input;
  size_t offset;  ///< Of its copy in the address table.

  bool operator==(const InlinedInput&) const = default;
};

struct LaunchPlan {
  Bytes kernel_block{};
  Bytes address_table{};
  std::vector<InlinedInput> inlined{};
  Bytes ext_info{};
  Bytes workspace{};
  size_t result_summary_bytes = 0;
};

/// Throws InputError if the task's parts disagree with their declared sizes or with the tensors, or a rank is too high.
LaunchPlan BuildLaunchPlan(const CompiledTask& task, const std::vector<LaunchTensor>& inputs,
                           const std::vector<LaunchTensor>& outputs, uint64_t kernel_id);

/// The plan for a bound case and its completed outputs, with constants as host inputs. The task is the least that a
/// compiler leaves: no args, no task info, and records for the shape class and the input and output shapes.
LaunchPlan FallbackPlan(const Case& bound_case, const std::vector<Port>& outputs, const OpSignature& signature,
                        uint64_t kernel_id);

}  // namespace tilecheck
