// Concat only moves bytes, so the dtype matters for its size alone.
#include "concat_tiling.h"

#include "../../common/vector_chip.h"
#include "concat_shape.h"
#include "log/log.h"

namespace optiling {
namespace {

constexpr uint64_t kKeyByRows = 100;
constexpr uint64_t kKeyByColumns = 200;
constexpr uint64_t kKeyPadded = 1;  // Added when a part does not fill whole blocks.

constexpr uint32_t kBuffers = 2;
constexpr int64_t kMinBytesPerCore = 4096;

ge::graphStatus Tiling(gert::TilingContext* context) {
  const auto& chip = *context->GetCompileInfo<samples::VectorChip>();
  const size_t count = context->GetComputeNodeInfo()->GetInputInstanceInfo(0)->GetInstanceNum();
  OP_CHECK_IF(count == 0 || count > kConcatMaxInputs,
              OP_LOGE(context, "x holds %zu tensors; 1 to %zu are supported", count, kConcatMaxInputs),
              return ge::GRAPH_FAILED);
  const ge::DataType type = context->GetDynamicInputDesc(0, 0)->GetDataType();
  const int element_bytes = ge::GetSizeByDataType(type);
  std::vector<samples::Dims> parts;
  for (size_t i = 0; i < count; ++i) {
    OP_CHECK_IF(element_bytes < 1 || element_bytes > 8 || context->GetDynamicInputDesc(0, i)->GetDataType() != type,
                OP_LOGE(context, "the tensors of x need one dtype of 1 to 8 bytes"), return ge::GRAPH_FAILED);
    parts.push_back(samples::DimsOf(context->GetDynamicInputShape(0, i)->GetStorageShape()));
  }
  const auto axis = samples::ResolveAxis(*context->GetAttrs()->GetInt(0), parts.front().size());
  OP_CHECK_IF(!axis, OP_LOGE(context, "axis is outside the rank of x"), return ge::GRAPH_FAILED);
  const auto joined = samples::JoinedDims(parts, *axis);
  OP_CHECK_IF(!joined, OP_LOGE(context, "the tensors of x differ outside the axis, or are too large"),
              return ge::GRAPH_FAILED);

  int64_t part_bytes[kConcatMaxInputs] = {};
  int64_t row_bytes = 0;
  bool padded = false;
  for (size_t i = 0; i < count; ++i) {
    part_bytes[i] = samples::Product(parts[i], *axis, parts[i].size()) * element_bytes;
    row_bytes += part_bytes[i];
    padded = padded || part_bytes[i] % samples::kBlockBytes != 0;
  }
  const int64_t rows = samples::Product(*joined, 0, *axis);
  const bool by_columns = rows < chip.cores && row_bytes > kMinBytesPerCore * rows;
  const samples::CoreSplit split = by_columns ? samples::SplitAcrossCores(row_bytes, chip.cores, kMinBytesPerCore)
                                              : samples::SplitAcrossCores(rows, chip.cores, 1);

  ConcatTilingData data;
  data.set_rows(rows);
  data.set_row_bytes(row_bytes);
  data.set_per_core(split.per_core);
  data.set_last_core(split.last_core);
  data.set_buffer_bytes(samples::AlignDown(chip.ub_bytes / kBuffers, samples::kBlockBytes));
  data.set_buffer_count(kBuffers);
  data.set_input_count(static_cast<uint32_t>(count));
  data.set_part_bytes(part_bytes);
  gert::TilingData* raw = context->GetRawTilingData();
  OP_CHECK_IF(data.GetDataSize() > raw->GetCapacity(), OP_LOGE(context, "the tiling buffer is too small"),
              return ge::GRAPH_FAILED);
  data.SaveToBuffer(raw->GetData(), raw->GetCapacity());
  raw->SetDataSize(data.GetDataSize());

  context->SetTilingKey((by_columns ? kKeyByColumns : kKeyByRows) + (padded ? kKeyPadded : 0));
  context->SetBlockDim(samples::CoresUsed(split));
  context->GetWorkspaceSizes(1)[0] = 0;
  return ge::GRAPH_SUCCESS;
}

}  // namespace

IMPL_OP_OPTILING(Concat).Tiling(Tiling).TilingParse<samples::VectorChip>(samples::ParseVectorChip);

}  // namespace optiling
