#include "harness/aicpu/launch_plan.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/aicpu/little_endian.h"
#include "harness/model/error.h"

namespace tilecheck {
namespace {

constexpr size_t kAddressBytes = 8;
constexpr size_t kHostAlignment = 64;
constexpr size_t kHostAreaBytes = 128;
constexpr size_t kResultSummaryBytes = 32;
constexpr uint64_t kRunWithoutSession = 5;
constexpr uint64_t kNoSession = UINT64_MAX;

// Offsets in the kernel block.
constexpr size_t kOperationAt = 4;
constexpr size_t kSessionAt = 8;
constexpr size_t kKernelIdAt = 24;
constexpr size_t kWorkspaceAt = 80;
constexpr size_t kAddressTableAt = 88;
constexpr size_t kExtInfoLengthAt = 96;
constexpr size_t kExtInfoAt = 104;

size_t AlignForHost(size_t bytes) { return (bytes + kHostAlignment - 1) / kHostAlignment * kHostAlignment; }

void CheckSizes(const CompiledTask& task) {
  if (task.args.size() > kKernelBlockBytes) {
    throw InputError(
        fmt::format("the args have {} bytes, but the kernel block only {}", task.args.size(), kKernelBlockBytes));
  }
  if (task.task_info.size() < task.declared_task_info_bytes) {
    throw InputError(fmt::format("the task info has {} bytes, but {} are declared", task.task_info.size(),
                                 task.declared_task_info_bytes));
  }
  if (task.ext_info.size() != task.declared_ext_info_bytes) {
    throw InputError(fmt::format("the ext info has {} bytes, but {} are declared", task.ext_info.size(),
                                 task.declared_ext_info_bytes));
  }
}

std::vector<ShapeEntry> ShapesOf(const std::vector<LaunchTensor>& tensors, ShapeClass shape_class) {
  std::vector<ShapeEntry> shapes;
  for (const LaunchTensor& tensor : tensors) {
    Dims& dims = shapes.emplace_back(tensor.shape).dims;
    for (size_t i = 0; shape_class == ShapeClass::kRange && i < std::min(dims.size(), tensor.upper_bounds.size());
         ++i) {
      if (dims[i] < 0) dims[i] = tensor.upper_bounds[i];
    }
  }
  return shapes;
}

Bytes UpdatedExtInfo(const CompiledTask& task, const std::vector<LaunchTensor>& inputs,
                     const std::vector<LaunchTensor>& outputs, uint64_t kernel_id) {
  std::vector<ExtRecord> records = DecodeExtInfo(task.ext_info, {inputs.size(), outputs.size(), task.shape_class});
  for (ExtRecord& record : records) {
    if (record.type == RecordType::kInputShapes) record.shapes = ShapesOf(inputs, task.shape_class);
    if (record.type == RecordType::kOutputShapes) record.shapes = ShapesOf(outputs, task.shape_class);
    if (record.type == RecordType::kRunIdentity) record.fields = {kNoSession, kernel_id, 0};
    if (record.type == RecordType::kWorkspace) record.fields = {0, 0};
  }
  return EncodeExtInfo(records);
}

// The area for host inputs is reserved whenever there is one, but used only if all of them fit.
void FillAddressTable(const std::vector<LaunchTensor>& inputs, size_t outputs, LaunchPlan& plan) {
  Bytes& table = plan.address_table;
  table.resize((inputs.size() + outputs) * kAddressBytes);
  for (size_t i = 0; i < inputs.size() + outputs; ++i) {
    StoreUnsigned(table, i * kAddressBytes, kAddressBytes, kTensorAddress + i * kTensorSpacing);
  }
  if (std::ranges::none_of(inputs, [](const LaunchTensor& input) { return input.host_data.has_value(); })) return;
  size_t offset = AlignForHost(table.size());
  table.resize(offset + kHostAreaBytes);
  size_t needed = 0;
  for (const LaunchTensor& input : inputs) needed += input.host_data ? AlignForHost(input.host_data->size()) : 0;
  if (needed == 0 || needed > kHostAreaBytes) return;
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (!inputs[i].host_data) continue;
    std::ranges::copy(*inputs[i].host_data, std::span(table).subspan(offset).begin());
    StoreUnsigned(table, i * kAddressBytes, kAddressBytes, kAddressTableAddress + offset);
    plan.inlined.push_back({i, offset});
    offset += AlignForHost(inputs[i].host_data->size());
  }
}

Bytes KernelBlock(Bytes block, size_t ext_info_bytes, uint64_t kernel_id) {
  block.resize(kKernelBlockBytes);
  StoreUnsigned(block, kOperationAt, 4, kRunWithoutSession);
  StoreUnsigned(block, kSessionAt, 8, kNoSession);
  StoreUnsigned(block, kKernelIdAt, 8, kernel_id);
  StoreUnsigned(block, kWorkspaceAt, 8, kWorkspaceAddress);
  StoreUnsigned(block, kAddressTableAt, 8, kAddressTableAddress);
  if (ext_info_bytes != 0) {
    StoreUnsigned(block, kExtInfoLengthAt, 8, ext_info_bytes);
    StoreUnsigned(block, kExtInfoAt, 8, kExtInfoAddress);
  }
  return block;
}

std::vector<LaunchTensor> LaunchTensors(const std::vector<Port>& ports) {
  std::vector<LaunchTensor> tensors;
  ForEachTensor(ports, [&](const Tensor& tensor) { tensors.push_back({{tensor.dtype, tensor.shape}, tensor.value}); });
  return tensors;
}

}  // namespace

LaunchPlan BuildLaunchPlan(const CompiledTask& task, const std::vector<LaunchTensor>& inputs,
                           const std::vector<LaunchTensor>& outputs, uint64_t kernel_id) {
  CheckSizes(task);
  LaunchPlan plan{.kernel_block = KernelBlock(task.args, task.ext_info.size(), kernel_id),
                  .ext_info = UpdatedExtInfo(task, inputs, outputs, kernel_id),
                  .workspace = task.task_info};
  plan.workspace.resize(task.declared_task_info_bytes);
  FillAddressTable(inputs, outputs.size(), plan);
  if (task.shape_class == ShapeClass::kCompute) plan.result_summary_bytes = kResultSummaryBytes * outputs.size();
  return plan;
}

LaunchPlan FallbackPlan(const Case& bound_case, const std::vector<Port>& outputs, const OpSignature& signature,
                        uint64_t kernel_id) {
  CompiledTask task;
  if (std::ranges::any_of(signature.inputs, &PortSpec::NeedsValue)) task.shape_class = ShapeClass::kConstantValues;
  const auto is_open = [](int64_t dim) { return dim < 0; };
  ForEachTensor(outputs, [&](const Tensor& tensor) {
    if (std::ranges::any_of(tensor.shape, is_open)) task.shape_class = ShapeClass::kCompute;
  });
  task.ext_info = EncodeExtInfo(
      {{.type = RecordType::kShapeClass, .fields = {static_cast<uint64_t>(task.shape_class)}},
       {.type = RecordType::kInputShapes, .shapes = std::vector<ShapeEntry>(TensorCount(bound_case.inputs))},
       {.type = RecordType::kOutputShapes, .shapes = std::vector<ShapeEntry>(TensorCount(outputs))}});
  task.declared_ext_info_bytes = task.ext_info.size();
  return BuildLaunchPlan(task, LaunchTensors(bound_case.inputs), LaunchTensors(outputs), kernel_id);
}

}  // namespace tilecheck
