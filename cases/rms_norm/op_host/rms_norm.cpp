// RmsNorm over the last dim, with an optional scale. One file holds everything, as in a stand-alone project.
#include <cmath>

#include "../../common/vector_chip.h"
#include "../../common/work_split.h"
#include "log/log.h"
#include "register/op_def_registry.h"
#include "rms_norm_tiling.h"

namespace optiling {
namespace {

constexpr uint64_t kKeyWholeRows = 10;
constexpr uint64_t kKeySplitRows = 20;  // A row does not fit the UB, so it is read twice.
constexpr uint64_t kKeyGamma = 1;       // Added to one of the above.
constexpr size_t kGammaInput = 1;

struct Tile {
  int64_t rows;
  int64_t columns;
  int64_t ub_bytes;
};

// Each element needs x and y double-buffered and one float to work in. Gamma is held once, as floats.
Tile ChooseTile(int64_t columns, int64_t rows_per_core, int64_t element_bytes, bool has_gamma, int64_t ub_bytes) {
  const int64_t bytes_per_element = 4 * element_bytes + samples::kFloatBytes;
  const int64_t gamma_bytes = has_gamma ? samples::kFloatBytes : 0;
  const int64_t block = samples::kBlockBytes / element_bytes;
  const int64_t widest = samples::AlignDown(ub_bytes / (bytes_per_element + gamma_bytes), block);
  const int64_t width = std::min(samples::AlignUp(columns, block), widest);
  const int64_t rows_that_fit = (ub_bytes - width * gamma_bytes) / (width * bytes_per_element);
  const int64_t rows = width < columns ? 1 : std::clamp<int64_t>(rows_per_core, 1, rows_that_fit);
  return {rows, width, width * (rows * bytes_per_element + gamma_bytes)};
}

ge::graphStatus Tiling(gert::TilingContext* context) {
  const samples::VectorChip chip = samples::ReadVectorChip(context->GetPlatformInfo());
  OP_CHECK_IF(!chip.Usable(), OP_LOGE(context, "the chip has no vector cores or too little UB"),
              return ge::GRAPH_FAILED);
  const ge::DataType type = context->GetInputDesc(0)->GetDataType();
  OP_CHECK_IF(type != ge::DT_FLOAT16 && type != ge::DT_FLOAT, OP_LOGE(context, "x must be float16 or float32"),
              return ge::GRAPH_FAILED);
  const samples::Dims dims = samples::DimsOf(context->GetInputShape(0)->GetStorageShape());
  OP_CHECK_IF(!samples::ElementCount(dims), OP_LOGE(context, "x is too large"), return ge::GRAPH_FAILED);
  const int64_t rows = samples::Product(dims, 0, dims.size() - 1);
  const int64_t columns = dims.back();
  OP_CHECK_IF(columns == 0, OP_LOGE(context, "a row of no elements has no mean"), return ge::GRAPH_FAILED);
  const gert::StorageShape* gamma = context->GetOptionalInputShape(kGammaInput);
  OP_CHECK_IF(gamma != nullptr && samples::DimsOf(gamma->GetStorageShape()) != samples::Dims{columns},
              OP_LOGE(context, "gamma must have the shape [%ld]", columns), return ge::GRAPH_FAILED);
  const float epsilon = *context->GetAttrs()->GetFloat(0);
  OP_CHECK_IF(!std::isfinite(epsilon) || epsilon < 0, OP_LOGE(context, "epsilon must be finite and not negative"),
              return ge::GRAPH_FAILED);

  const samples::CoreSplit split = samples::SplitAcrossCores(rows, chip.cores, 1);
  const Tile tile = ChooseTile(columns, split.per_core, ge::GetSizeByDataType(type), gamma != nullptr, chip.ub_bytes);
  RmsNormTilingData data;
  data.set_rows(rows);
  data.set_columns(columns);
  data.set_rows_per_core(split.per_core);
  data.set_rows_last_core(split.last_core);
  data.set_tile_rows(static_cast<uint32_t>(tile.rows));
  data.set_tile_columns(static_cast<uint32_t>(tile.columns));
  data.set_ub_bytes(static_cast<uint32_t>(tile.ub_bytes));
  data.set_epsilon(epsilon);
  gert::TilingData* raw = context->GetRawTilingData();
  OP_CHECK_IF(data.GetDataSize() > raw->GetCapacity(), OP_LOGE(context, "the tiling buffer is too small"),
              return ge::GRAPH_FAILED);
  data.SaveToBuffer(raw->GetData(), raw->GetCapacity());
  raw->SetDataSize(data.GetDataSize());

  context->SetTilingKey((tile.columns < columns ? kKeySplitRows : kKeyWholeRows) + (gamma != nullptr ? kKeyGamma : 0));
  context->SetBlockDim(samples::CoresUsed(split));
  context->GetWorkspaceSizes(1)[0] = 0;
  return ge::GRAPH_SUCCESS;
}

}  // namespace
}  // namespace optiling

namespace ge {

static graphStatus InferShape(gert::InferShapeContext* context) {
  *context->GetOutputShape(0) = *context->GetInputShape(0);
  return GRAPH_SUCCESS;
}

static graphStatus InferDataType(gert::InferDataTypeContext* context) {
  return context->SetOutputDataType(0, context->GetInputDataType(0));
}

}  // namespace ge

namespace ops {

class RmsNorm : public OpDef {
 public:
  explicit RmsNorm(const char* name) : OpDef(name) {
    const std::vector<ge::DataType> types = {ge::DT_FLOAT16, ge::DT_FLOAT};
    const std::vector<ge::Format> formats(types.size(), ge::FORMAT_ND);
    Input("x").ParamType(REQUIRED).DataType(types).Format(formats);
    Input("gamma").ParamType(OPTIONAL).DataType(types).Format(formats);
    Output("y").ParamType(REQUIRED).DataType(types).Format(formats);
    Attr("epsilon").AttrType(OPTIONAL).Float(1e-6F);
    SetInferShape(ge::InferShape).SetInferDataType(ge::InferDataType);
    AICore().SetTiling(optiling::Tiling);
    AICore().AddConfig("ascend910b");
    AICore().AddConfig("ascend310b");
  }
};

OP_ADD(RmsNorm);

}  // namespace ops
