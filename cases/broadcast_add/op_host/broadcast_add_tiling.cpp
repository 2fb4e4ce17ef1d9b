// Splits the output's elements among the cores, and describes each input as strides over the output.
#include "../../common/vector_chip.h"
#include "../op_kernel/broadcast_add_tiling_data.h"
#include "../op_kernel/broadcast_add_tiling_key.h"
#include "broadcast_add_shape.h"
#include "log/log.h"
#include "util/math_util.h"

namespace optiling {
namespace {

using samples::Dims;

constexpr int64_t kBuffers = 6;  // x1, x2 and y, each double-buffered.
constexpr int64_t kMinBytesPerCore = 4096;

struct Axis {
  int64_t length;
  bool x1_repeats;
  bool x2_repeats;
};

std::vector<Axis> MergeAxes(const Dims& x1, const Dims& x2, const Dims& y) {
  std::vector<Axis> axes;
  for (size_t i = 0; i < y.size(); ++i) {
    if (y[i] == 1) continue;
    const Axis axis = {y[i], x1[i] == 1, x2[i] == 1};
    if (!axes.empty() && axes.back().x1_repeats == axis.x1_repeats && axes.back().x2_repeats == axis.x2_repeats) {
      axes.back().length *= axis.length;
    } else {
      axes.push_back(axis);
    }
  }
  return axes;
}

void SetStrides(const std::vector<Axis>& axes, BroadcastAddTilingData& data) {
  data.rank = static_cast<int32_t>(axes.size());
  int64_t x1_stride = 1;
  int64_t x2_stride = 1;
  for (size_t i = axes.size(); i-- > 0;) {
    data.dims[i] = axes[i].length;
    data.x1_strides[i] = axes[i].x1_repeats ? 0 : x1_stride;
    data.x2_strides[i] = axes[i].x2_repeats ? 0 : x2_stride;
    if (!axes[i].x1_repeats) x1_stride *= axes[i].length;
    if (!axes[i].x2_repeats) x2_stride *= axes[i].length;
  }
}

ge::graphStatus Tiling(gert::TilingContext* context) {
  const auto& chip = *context->GetCompileInfo<samples::VectorChip>();
  const ge::DataType type = context->GetInputDesc(0)->GetDataType();
  const int element_bytes = ge::GetSizeByDataType(type);
  OP_CHECK_IF(element_bytes < 1 || element_bytes > 4 || context->GetInputDesc(1)->GetDataType() != type,
              OP_LOGE(context, "x1 and x2 need one dtype of 1 to 4 bytes"), return ge::GRAPH_FAILED);
  const Dims x1 = samples::DimsOf(context->GetInputShape(0)->GetStorageShape());
  const Dims x2 = samples::DimsOf(context->GetInputShape(1)->GetStorageShape());
  const auto y = samples::Broadcast(x1, x2);
  OP_CHECK_IF(!y, OP_LOGE(context, "x1 and x2 do not broadcast"), return ge::GRAPH_FAILED);
  const auto elements = samples::ElementCount(*y);
  OP_CHECK_IF(!elements, OP_LOGE(context, "y is too large"), return ge::GRAPH_FAILED);
  const auto axes = MergeAxes(samples::WithRank(x1, y->size()), samples::WithRank(x2, y->size()), *y);
  OP_CHECK_IF(axes.size() > kBroadcastMaxRank,
              OP_LOGE(context, "%zu dims remain after merging; the limit is %d", axes.size(), kBroadcastMaxRank),
              return ge::GRAPH_FAILED);

  auto* data = context->GetTilingData<BroadcastAddTilingData>();
  OP_CHECK_NULL_WITH_CONTEXT(context, data);
  *data = {};
  data->split = samples::SplitAcrossCores(*elements, chip.cores, kMinBytesPerCore / element_bytes);
  const int64_t buffer_bytes = Ops::Base::FloorAlign(chip.ub_bytes / kBuffers, samples::kBlockBytes);
  data->tile_elements = std::min(buffer_bytes / element_bytes, data->split.per_core);
  data->buffer_count = kBuffers;
  data->element_bytes = element_bytes;
  SetStrides(axes, *data);

  const bool strided =
      std::any_of(axes.begin(), axes.end(), [](const Axis& axis) { return axis.x1_repeats || axis.x2_repeats; });
  const uint64_t reads = strided ? BROADCAST_ADD_STRIDED : BROADCAST_ADD_FLAT;
  const uint64_t wide_index = samples::NeedsWideIndex(*elements) ? 1 : 0;
  const uint64_t key = GET_TPL_TILING_KEY(reads, wide_index);
  context->SetTilingKey(key);
  context->SetBlockDim(samples::CoresUsed(data->split));
  context->GetWorkspaceSizes(1)[0] = 0;
  return ge::GRAPH_SUCCESS;
}

}  // namespace

IMPL_OP_OPTILING(BroadcastAdd).Tiling(Tiling).TilingParse<samples::VectorChip>(samples::ParseVectorChip);

}  // namespace optiling
