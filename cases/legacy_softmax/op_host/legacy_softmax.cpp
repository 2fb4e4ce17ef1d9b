// Softmax over the last dim, registered the V3 way: the compile info is a raw pointer, and the tiling data is a run of
// bare numbers.
#include "../../common/compiled_figures.h"
#include "../../common/work_split.h"
#include "log/log.h"
#include "register/op_def_registry.h"
#include "register/op_tiling_registry.h"

namespace {

constexpr uint64_t kKeyWholeRows = 1;
constexpr uint64_t kKeySplitRows = 2;   // One pass for the maximum and the sum, and one to divide.
constexpr uint64_t kKeyLogarithm = 10;  // Added to one of the above.
constexpr int64_t kFloatBuffers = 3;

void* Parse(const ge::Operator& op, const ge::AscendString& json) {
  const samples::CompiledChip chip(json.GetString());
  OP_CHECK_IF(!chip.Usable(), OP_LOGE(op.GetName(), "the compile info needs core_num and ub_size"), return nullptr);
  return new samples::CompiledChip(chip);
}

bool Tiling(const ge::Operator& op, const void* compile_info, optiling::OpRunInfoV2& run_info) {
  const auto& chip = *static_cast<const samples::CompiledChip*>(compile_info);
  const samples::Dims dims = op.GetInputDescByName("x").GetShape().GetDims();
  const auto elements = samples::ElementCount(dims);
  OP_CHECK_IF(!elements, OP_LOGE(op.GetName(), "x is too large"), return false);
  bool logarithm = false;
  OP_CHECK_IF(op.GetAttr("log", logarithm) != ge::GRAPH_SUCCESS, OP_LOGE(op.GetName(), "log is not set"), return false);

  const int64_t columns = dims.back();  // A scalar arrives as [1].
  const int64_t rows = columns == 0 ? 0 : *elements / columns;
  const samples::CoreSplit split = samples::SplitAcrossCores(rows, chip.cores, 1);
  const int64_t block = samples::kBlockBytes / samples::kFloatBytes;
  const int64_t room = samples::AlignDown(chip.ub_bytes / kFloatBuffers / samples::kFloatBytes, block);
  const int64_t padded = samples::AlignUp(std::max<int64_t>(columns, 1), block);
  const bool whole_rows = padded <= room;

  run_info.AddTilingData(columns);
  run_info.AddTilingData(split.per_core);
  run_info.AddTilingData(split.last_core);
  run_info.AddTilingData(static_cast<int32_t>(whole_rows ? std::min(room / padded, split.per_core) : 1));
  run_info.AddTilingData(static_cast<int32_t>(std::min(padded, room)));
  run_info.SetTilingKey((whole_rows ? kKeyWholeRows : kKeySplitRows) + (logarithm ? kKeyLogarithm : 0));
  run_info.SetBlockDim(samples::CoresUsed(split));
  run_info.AddWorkspace(whole_rows ? 0 : samples::CoresUsed(split) * samples::kBlockBytes);
  return true;
}

ge::graphStatus InferShape(gert::InferShapeContext* context) {
  *context->GetOutputShape(0) = *context->GetInputShape(0);
  return ge::GRAPH_SUCCESS;
}

}  // namespace

REGISTER_OP_TILING_V3(LegacySoftmax, Tiling, Parse);

namespace ops {

class LegacySoftmax : public OpDef {
 public:
  explicit LegacySoftmax(const char* name) : OpDef(name) {
    Input("x").DataType({ge::DT_FLOAT16, ge::DT_FLOAT});
    Output("y").Follow("x");
    Attr("log").AttrType(OPTIONAL).Bool(false);
    SetInferShape(::InferShape);
    AICore().AddConfig("ascend910b");
  }
};

OP_ADD(LegacySoftmax);

}  // namespace ops
