// The tutorial's operator: y = factor * x. Its tiling has one bug, which the tutorial finds.
#include <algorithm>

#include "../op_kernel/scale_tiling_data.h"
#include "register/op_def_registry.h"
#include "tiling/platform/platform_ascendc.h"

namespace optiling {

constexpr int64_t kBlockBytes = 32;
constexpr int64_t kMinPerCore = 1024;

static int64_t CeilDiv(int64_t value, int64_t divisor) { return (value + divisor - 1) / divisor; }

static ge::graphStatus Tiling(gert::TilingContext* context) {
  const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
  uint64_t ub_bytes = 0;
  platform.GetCoreMemSize(platform_ascendc::CoreMemType::UB, ub_bytes);
  const int64_t elements = context->GetInputShape(0)->GetStorageShape().GetShapeSize();
  const int64_t element_bytes = ge::GetSizeByDataType(context->GetInputDesc(0)->GetDataType());
  if (elements <= 0 || element_bytes <= 0) return ge::GRAPH_FAILED;

  int64_t cores = std::min<int64_t>(platform.GetCoreNumAiv(), CeilDiv(elements, kMinPerCore));
  const int64_t per_core = CeilDiv(CeilDiv(elements, cores), kMinPerCore) * kMinPerCore;
  auto* data = context->GetTilingData<ScaleTilingData>();
  data->per_core = per_core;
  data->last_core = elements - (cores - 1) * per_core;
  data->tile = static_cast<int64_t>(ub_bytes) / 2 / kBlockBytes * kBlockBytes / element_bytes;
  context->SetTilingKey(per_core <= data->tile ? 1 : 2);
  context->SetBlockDim(static_cast<uint32_t>(cores));
  context->GetWorkspaceSizes(1)[0] = 0;
  return ge::GRAPH_SUCCESS;
}

}  // namespace optiling

namespace ops {

static ge::graphStatus InferShape(gert::InferShapeContext* context) {
  *context->GetOutputShape(0) = *context->GetInputShape(0);
  return ge::GRAPH_SUCCESS;
}

class Scale : public OpDef {
 public:
  explicit Scale(const char* name) : OpDef(name) {
    Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT16, ge::DT_FLOAT});
    Output("y").ParamType(REQUIRED).DataType({ge::DT_FLOAT16, ge::DT_FLOAT});
    Attr("factor").AttrType(OPTIONAL).Float(1.0F);
    SetInferShape(InferShape);
    AICore().SetTiling(optiling::Tiling).AddConfig("ascend910b");
  }
};

OP_ADD(Scale);

}  // namespace ops
