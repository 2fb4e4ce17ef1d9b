// Fill: a tensor of one value, whose shape is a constant input. Registered the V4 way: the compile info is a shared
// pointer. The tiling data is one struct.
#include "../../common/compiled_figures.h"
#include "../../common/work_split.h"
#include "log/log.h"
#include "register/op_def_registry.h"
#include "register/op_tiling_registry.h"

struct LegacyFillTilingData {
  samples::CoreSplit split;
  int64_t tile_elements;
};

namespace {

constexpr uint64_t kKeyOneTile = 1;
constexpr uint64_t kKeyRepeatedTile = 2;
constexpr int64_t kMinBytesPerCore = 4096;
constexpr size_t kMaxRank = 8;

struct FillCompileInfo : optiling::CompileInfoBase {
  explicit FillCompileInfo(const char* json) : chip(json) {}
  samples::CompiledChip chip;
};

std::optional<samples::Dims> ReadShape(const void* values, size_t bytes) {
  if (values == nullptr || bytes > kMaxRank * sizeof(int64_t)) return std::nullopt;
  const auto* first = static_cast<const int64_t*>(values);
  const size_t rank = bytes / sizeof(int64_t);
  const samples::Dims dims(first, first + rank);
  return samples::ElementCount(dims) ? std::optional(dims) : std::nullopt;
}

optiling::CompileInfoPtr Parse(const ge::Operator& op, const ge::AscendString& json) {
  auto info = std::make_shared<FillCompileInfo>(json.GetString());
  OP_CHECK_IF(!info->chip.Usable(), OP_LOGE(op.GetName(), "the compile info needs core_num and ub_size"),
              return nullptr);
  return info;
}

// The runtime finds the function by its exact type, which takes the pointer by value.
// NOLINTNEXTLINE(performance-unnecessary-value-param)
bool Tiling(const ge::Operator& op, const optiling::CompileInfoPtr compile_info, optiling::OpRunInfoV2& run_info) {
  const samples::CompiledChip& chip = static_cast<const FillCompileInfo&>(*compile_info).chip;
  ge::Tensor constant;
  OP_CHECK_IF(op.GetInputConstData("dims", constant) != ge::GRAPH_SUCCESS, OP_LOGE(op.GetName(), "dims is no constant"),
              return false);
  const auto dims = constant.GetSize() == 0 ? samples::Dims() : ReadShape(constant.GetData(), constant.GetSize());
  OP_CHECK_IF(!dims, OP_LOGE(op.GetName(), "dims is not a shape"), return false);
  const int element_bytes = ge::GetSizeByDataType(op.GetOutputDescByName("y").GetDataType());
  OP_CHECK_IF(element_bytes < 1 || element_bytes > 8, OP_LOGE(op.GetName(), "y needs a dtype of 1 to 8 bytes"),
              return false);

  LegacyFillTilingData data{};
  data.split = samples::SplitAcrossCores(*samples::ElementCount(*dims), chip.cores, kMinBytesPerCore / element_bytes);
  data.tile_elements =
      std::min(samples::AlignDown(chip.ub_bytes, samples::kBlockBytes) / element_bytes, data.split.per_core);
  run_info.AddTilingData(data);
  run_info.SetTilingKey(data.tile_elements == data.split.per_core ? kKeyOneTile : kKeyRepeatedTile);
  run_info.SetBlockDim(samples::CoresUsed(data.split));
  run_info.AddWorkspace(0);
  return true;
}

ge::graphStatus InferShape(gert::InferShapeContext* context) {
  const gert::Tensor* constant = context->GetInputTensor(0);
  const auto dims = ReadShape(constant->GetAddr(), constant->GetSize());
  OP_CHECK_IF(!dims, OP_LOGE(context, "dims is not a shape"), return ge::GRAPH_FAILED);
  samples::SetDims(*context->GetOutputShape(0), *dims);
  return ge::GRAPH_SUCCESS;
}

}  // namespace

REGISTER_OP_TILING_V4(LegacyFill, Tiling, Parse);

namespace ops {

class LegacyFill : public OpDef {
 public:
  explicit LegacyFill(const char* name) : OpDef(name) {
    Input("dims").DataTypeList({ge::DT_INT64}).ValueDepend(REQUIRED);
    Input("value").DataTypeList({ge::DT_FLOAT16, ge::DT_FLOAT, ge::DT_INT64});
    Output("y").Follow("value");
    SetInferShape(::InferShape);
    AICore().AddConfig("ascend910b");
  }
};

OP_ADD(LegacyFill);

}  // namespace ops
