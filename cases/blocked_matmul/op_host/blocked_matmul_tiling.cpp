// Picks the largest blocks that fit the cube's buffers, and splits K when there are too few blocks for the cores.
#include "../op_kernel/blocked_matmul_tiling_data.h"
#include "../op_kernel/blocked_matmul_tiling_key.h"
#include "blocked_matmul_shape.h"
#include "log/log.h"
#include "register/op_impl_registry.h"
#include "tiling/platform/platform_ascendc.h"

namespace optiling {
namespace {

using platform_ascendc::CoreMemType;

constexpr int64_t kFractal = 16;  // The cube multiplies 16 by 16 pieces.
constexpr int64_t kMaxBlockM = 128;
constexpr int64_t kMaxBlockN = 256;
constexpr int64_t kDoubleBuffer = 2;
constexpr int64_t kMinBlocksPerPart = 8;

struct CubeChip {
  int64_t cores;
  int64_t operand_bytes;      ///< The smaller of L0A and L0B.
  int64_t accumulator_bytes;  ///< L0C.
  size_t library_workspace_bytes;
};

ge::graphStatus Parse(gert::TilingParseContext* context) {
  const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
  const auto size_of = [&](CoreMemType memory) {
    uint64_t bytes = 0;
    platform.GetCoreMemSize(memory, bytes);
    return static_cast<int64_t>(bytes);
  };
  auto& chip = *context->GetCompiledInfo<CubeChip>();
  chip = {platform.GetCoreNumAic(), std::min(size_of(CoreMemType::L0_A), size_of(CoreMemType::L0_B)),
          size_of(CoreMemType::L0_C), platform.GetLibApiWorkSpaceSize()};
  OP_CHECK_IF(chip.cores == 0 || chip.operand_bytes < kDoubleBuffer * kMaxBlockN * kFractal * samples::kFloatBytes ||
                  chip.accumulator_bytes < kMaxBlockM * kFractal * samples::kFloatBytes,
              OP_LOGE(context, "the chip has no cube cores or too little L0"), return ge::GRAPH_FAILED);
  return ge::GRAPH_SUCCESS;
}

MatmulAxis Cut(int64_t length, int64_t largest_block) {
  const int64_t block =
      std::clamp(samples::AlignUp(length, kFractal), kFractal, samples::AlignDown(largest_block, kFractal));
  const int64_t blocks = samples::CeilDiv(length, block);
  return {length, block, blocks, blocks == 0 ? 0 : length - (blocks - 1) * block};
}

ge::graphStatus Tiling(gert::TilingContext* context) {
  const auto& chip = *context->GetCompileInfo<CubeChip>();
  const ge::DataType type = context->GetInputDesc(0)->GetDataType();
  OP_CHECK_IF((type != ge::DT_FLOAT16 && type != ge::DT_BF16 && type != ge::DT_FLOAT) ||
                  context->GetInputDesc(1)->GetDataType() != type,
              OP_LOGE(context, "a and b need one floating dtype"), return ge::GRAPH_FAILED);
  const bool transpose_b = *context->GetAttrs()->GetBool(0);
  const samples::Dims a = samples::DimsOf(context->GetInputShape(0)->GetStorageShape());
  const auto y = samples::ProductDims(a, samples::DimsOf(context->GetInputShape(1)->GetStorageShape()), transpose_b);
  OP_CHECK_IF(!y, OP_LOGE(context, "a and b must be [..., M, K] and [K, N]"), return ge::GRAPH_FAILED);

  auto* data = context->GetTilingData<BlockedMatmulTilingData>();
  OP_CHECK_NULL_WITH_CONTEXT(context, data);
  data->element_bytes = ge::GetSizeByDataType(type);
  data->batch = samples::Product(a, 0, a.size() - 2);
  data->m = Cut(a[a.size() - 2], kMaxBlockM);
  data->n = Cut(y->back(), std::min(kMaxBlockN, chip.accumulator_bytes / (data->m.block * samples::kFloatBytes)));
  const int64_t bytes_per_k = kDoubleBuffer * std::max(data->m.block, data->n.block) * data->element_bytes;
  data->k = Cut(a.back(), chip.operand_bytes / bytes_per_k);

  // The parts finish in any order, so a deterministic run keeps K whole.
  const int64_t blocks = data->batch * data->m.blocks * data->n.blocks;
  const bool may_split = blocks > 0 && !transpose_b && context->GetDeterministic() != 1;
  data->k_parts =
      may_split ? std::max<int64_t>(std::min(chip.cores / blocks, data->k.blocks / kMinBlocksPerPart), 1) : 1;
  data->split = samples::SplitAcrossCores(blocks * data->k_parts, chip.cores, 1);

  const bool split_k = data->k_parts > 1;
  const int64_t part_bytes = samples::Product(*y, 0, y->size()) * samples::kFloatBytes;
  const uint64_t key = GET_TPL_TILING_KEY(static_cast<uint64_t>(transpose_b), static_cast<uint64_t>(split_k));
  context->SetTilingKey(key);
  // The cores wait for each other before the parts are added, so they must all start together.
  if (split_k) context->SetScheduleMode(1);
  context->SetBlockDim(samples::CoresUsed(data->split));
  context->GetWorkspaceSizes(1)[0] =
      chip.library_workspace_bytes + (split_k ? static_cast<size_t>(part_bytes * data->k_parts) : 0);
  return ge::GRAPH_SUCCESS;
}

}  // namespace

IMPL_OP_OPTILING(BlockedMatmul).Tiling(Tiling).TilingParse<CubeChip>(Parse);

}  // namespace optiling
