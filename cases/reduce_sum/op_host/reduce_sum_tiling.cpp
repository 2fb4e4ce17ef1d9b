// Gives each core whole sums or, when there are too few of them, a slice of every sum.
#include "reduce_sum_tiling.h"

#include "../../common/vector_chip.h"
#include "../../common/work_split.h"
#include "log/log.h"

namespace optiling {
namespace {

constexpr uint64_t kKeyFillZero = 0;
constexpr uint64_t kKeyWholeSums = 1;
constexpr uint64_t kKeySharedSums = 2;
constexpr uint64_t kKeyWideIndex = 10;  // Added to one of the above.

constexpr int64_t kBuffers = 3;  // The input twice, and the accumulator.
constexpr int64_t kMinLengthPerCore = 2048;
constexpr uint32_t kAllCoresAtOnce = 1;

ge::graphStatus Tiling(gert::TilingContext* context) {
  const auto& chip = *context->GetCompileInfo<samples::VectorChip>();
  const ge::DataType type = context->GetInputDesc(0)->GetDataType();
  OP_CHECK_IF(type != ge::DT_FLOAT16 && type != ge::DT_FLOAT, OP_LOGE(context, "x must be float16 or float32"),
              return ge::GRAPH_FAILED);
  const samples::Dims dims = samples::DimsOf(context->GetInputShape(0)->GetStorageShape());
  const auto elements = samples::ElementCount(dims);
  OP_CHECK_IF(!elements, OP_LOGE(context, "x is too large"), return ge::GRAPH_FAILED);
  const auto axis = samples::ResolveAxis(*context->GetAttrs()->GetInt(0), dims.size());
  OP_CHECK_IF(!axis, OP_LOGE(context, "axis is outside the rank of x"), return ge::GRAPH_FAILED);

  const int64_t outer = samples::Product(dims, 0, *axis);
  const int64_t length = dims[*axis];
  const int64_t inner = samples::Product(dims, *axis + 1, dims.size());
  const int64_t sums = outer * inner;
  const bool shared = sums > 0 && sums < chip.cores && length >= 2 * kMinLengthPerCore;
  const int64_t outputs_per_block = samples::kBlockBytes / ge::GetSizeByDataType(type);
  const samples::CoreSplit split = shared ? samples::SplitAcrossCores(length, chip.cores, kMinLengthPerCore)
                                          : samples::SplitAcrossCores(sums, chip.cores, outputs_per_block);
  const int64_t partial_bytes = shared ? samples::AlignUp(sums * samples::kFloatBytes, samples::kBlockBytes) : 0;

  ReduceSumTilingData data;
  data.set_outer(outer);
  data.set_length(length);
  data.set_inner(inner);
  data.split.set_total(split.total);
  data.split.set_per_core(split.per_core);
  data.split.set_last_core(split.last_core);
  data.set_tile_elements(samples::AlignDown(chip.ub_bytes / kBuffers, samples::kBlockBytes) / samples::kFloatBytes);
  data.set_buffer_count(kBuffers);
  data.set_partial_bytes_per_core(partial_bytes);
  gert::TilingData* raw = context->GetRawTilingData();
  OP_CHECK_IF(data.GetDataSize() > raw->GetCapacity(), OP_LOGE(context, "the tiling buffer is too small"),
              return ge::GRAPH_FAILED);
  data.SaveToBuffer(raw->GetData(), raw->GetCapacity());
  raw->SetDataSize(data.GetDataSize());

  const uint64_t key = *elements == 0 ? kKeyFillZero : shared ? kKeySharedSums : kKeyWholeSums;
  context->SetTilingKey(key + (samples::NeedsWideIndex(std::max(*elements, sums)) ? kKeyWideIndex : 0));
  const uint32_t cores = samples::CoresUsed(split);
  context->SetBlockDim(cores);
  context->SetScheduleMode(kAllCoresAtOnce);  // The kernel has a barrier.
  context->GetWorkspaceSizes(1)[0] = chip.library_workspace_bytes + static_cast<size_t>(partial_bytes) * cores;
  return ge::GRAPH_SUCCESS;
}

}  // namespace

IMPL_OP_OPTILING(ReduceSum).Tiling(Tiling).TilingParse<samples::VectorChip>(samples::ParseVectorChip);

}  // namespace optiling
