// The source of a small operator, into which a test can plant a bug.
#pragma once

#include <string>

namespace tilecheck {

constexpr const char* kHarmlessLine = "note = total;";
/// Divides by zero when a row is longer than 4096, which the operator's own case is not.
constexpr const char* kLongRowBug = "note = total / (4096 / row);";
/// Overflows on the operator's own case.
constexpr const char* kOverflowBug = "note = static_cast<int>(row % 100) * (1 << 30);";

/// Where `line` stands when `preamble` is empty.
constexpr int kPlantedLine = 10;

constexpr const char* kPlantedCases =
    R"({"version": 1, "cases": [{"name": "small", "inputs": {"x": {"shape": [4, 64], "dtype": "float16"}}}]})";

inline std::string PlantedOperator(const std::string& type, const std::string& line, const std::string& preamble = "") {
  return preamble + R"(#include "register/op_def_registry.h"
namespace {
ge::graphStatus Tiling(gert::TilingContext* context) {
  const gert::Shape& shape = context->GetInputShape(0)->GetStorageShape();
  const int64_t total = shape.GetShapeSize();
  if (total <= 0) return ge::GRAPH_FAILED;
  const int64_t row = shape.IsScalar() ? 1 : shape.GetDim(shape.GetDimNum() - 1);
  *context->GetTilingData<int64_t>() = row;
  [[maybe_unused]] volatile int64_t note = 0;
  )" + line +
         R"(
  context->SetTilingKey(total > 1024 ? 2 : 1);
  context->SetBlockDim(total > 1024 ? 8 : 1);
  context->GetWorkspaceSizes(1)[0] = 0;
  return ge::GRAPH_SUCCESS;
}
ge::graphStatus InferShape(gert::InferShapeContext* context) {
  *context->GetOutputShape(0) = *context->GetInputShape(0);
  return ge::GRAPH_SUCCESS;
}
}  // namespace
namespace ops {
struct )" +
         type + " : OpDef {\n  explicit " + type + R"((const char* name) : OpDef(name) {
    Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT16}).Format({ge::FORMAT_ND});
    Output("y").ParamType(REQUIRED).DataType({ge::DT_FLOAT16}).Format({ge::FORMAT_ND});
    SetInferShape(::InferShape);
    AICore().SetTiling(::Tiling).AddConfig("ascend910b");
  }
};
OP_ADD()" +
         type + ");\n}  // namespace ops\n";
}

}  // namespace tilecheck
