#include "fakers/host/executor/read_plan.h"

#include <algorithm>

namespace tilecheck {
namespace {

std::array<uint32_t, 3> ToArray(const gert::Dim3* dims) {
  return dims != nullptr ? std::array{dims->x, dims->y, dims->z} : std::array<uint32_t, 3>{};
}

}  // namespace

void ReadPlan(gert::TilingContext& context, Plan& plan) {
  plan.tiling_key = context.GetTilingKey();
  plan.block_dim = context.GetBlockDim();
  plan.schedule_mode = context.GetScheduleMode();
  plan.atomic = context.NeedAtomic();
  plan.cond = context.GetTilingCond();
  plan.local_memory_bytes = context.GetLocalMemorySize();
  plan.aicpu_block_dim = context.GetAicpuBlockDim();
  plan.simt_block_dim = ToArray(context.GetSimtBlockDim());
  plan.simt_grid_dim = ToArray(context.GetSimtGridDim());

  const size_t count = context.GetWorkspaceNum();
  const size_t* sizes = context.GetWorkspaceSizes(count);
  plan.workspaces.assign(sizes, sizes != nullptr ? sizes + count : sizes);

  const gert::TilingData* data = context.GetRawTilingData();
  plan.data_size = data != nullptr ? data->GetDataSize() : 0;
  const auto* bytes = data != nullptr ? static_cast<const uint8_t*>(data->GetData()) : nullptr;
  plan.data.assign(bytes, data != nullptr ? bytes + std::min(plan.data_size, data->GetCapacity()) : bytes);
}

void SetInitialOutputs(gert::TilingContext& context) {
  const Plan initial;
  context.SetNeedAtomic(initial.atomic);
  context.SetTilingCond(initial.cond);
}

}  // namespace tilecheck
