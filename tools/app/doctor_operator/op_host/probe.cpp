// The operator on which `tilecheck doctor` tries the toolchain. It has a planted fault, which the doctor must find.
#include <numeric>
#include <vector>

#include "register/op_def_registry.h"
#include "register/tilingdata_base.h"

namespace optiling {

BEGIN_TILING_DATA_DEF(ProbeTilingData)
TILING_DATA_FIELD_DEF(uint32_t, elements);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(Probe, ProbeTilingData);

static ge::graphStatus Tiling(gert::TilingContext* context) {
  const gert::Shape& shape = context->GetInputShape(0)->GetStorageShape();
  if (shape.GetDimNum() != 1 || shape.GetDim(0) < 1 || shape.GetDim(0) > 64) return ge::GRAPH_FAILED;
  const int64_t elements = shape.GetDim(0);
  // With 7 elements this divides by zero inside the standard library, so it takes the symbolizer to name this file.
  const std::vector<int64_t> divisors = {elements - 7};
  if (std::accumulate(divisors.begin(), divisors.end(), elements, std::divides<>()) > 64) return ge::GRAPH_FAILED;

  ProbeTilingData data;
  data.set_elements(static_cast<uint32_t>(elements));
  data.SaveToBuffer(context->GetRawTilingData()->GetData(), context->GetRawTilingData()->GetCapacity());
  context->GetRawTilingData()->SetDataSize(data.GetDataSize());
  context->SetTilingKey(0);
  context->SetBlockDim(1);
  context->GetWorkspaceSizes(1)[0] = 0;
  return ge::GRAPH_SUCCESS;
}

}  // namespace optiling

namespace ops {

static ge::graphStatus InferShape(gert::InferShapeContext* context) {
  *context->GetOutputShape(0) = *context->GetInputShape(0);
  return ge::GRAPH_SUCCESS;
}

class Probe : public OpDef {
 public:
  explicit Probe(const char* name) : OpDef(name) {
    Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT});
    Output("y").ParamType(REQUIRED).DataType({ge::DT_FLOAT});
    SetInferShape(InferShape);
    AICore().SetTiling(optiling::Tiling).AddConfig("ascend910b");
  }
};

OP_ADD(Probe);

}  // namespace ops
