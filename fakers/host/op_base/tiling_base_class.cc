#include "fakers/host/op_base/tiling_base_class.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <span>

#include "fakers/host/log/op_log.h"

namespace Ops::Base {

TilingBaseClass::~TilingBaseClass() = default;

ge::graphStatus TilingBaseClass::DoTiling() {
  OP_CHECK_NULL_WITH_CONTEXT(context_, context_);
  for (const auto step : {&TilingBaseClass::GetShapeAttrsInfo, &TilingBaseClass::GetPlatformInfo}) {
    if (const ge::graphStatus failure = (this->*step)()) return failure;
  }
  if (!IsCapable()) return ge::GRAPH_PARAM_INVALID;
  for (const auto step : {&TilingBaseClass::DoOpTiling, &TilingBaseClass::DoLibApiTiling,
                          &TilingBaseClass::GetWorkspaceSize, &TilingBaseClass::PostTiling}) {
    if (const ge::graphStatus failure = (this->*step)()) return failure;
  }
  context_->SetTilingKey(GetTilingKey());
  DumpTilingInfo();
  return ge::GRAPH_SUCCESS;
}

void TilingBaseClass::DumpTilingInfo() { DefaultTilingInfoDump(); }

int64_t TilingBaseClass::DefaultTilingInfoDump() {
  OP_LOGD(context_, "key %lu, data %s", context_->GetTilingKey(), GetTilingDataDebugStr().c_str());
  return 0;
}

uint32_t TilingBaseClass::CalcTschBlockDim(uint32_t slices, uint32_t cube_cores, uint32_t vector_cores) {
  const uint32_t vectors_per_cube = cube_cores == 0 ? 0 : vector_cores / cube_cores;
  return vectors_per_cube == 0 ? slices : (slices + vectors_per_cube - 1) / vectors_per_cube;
}

std::string TilingBaseClass::GetTensorDebugStr(const gert::StorageShape* shape,
                                               const gert::CompileTimeTensorDesc* desc) const {
  if (shape == nullptr || desc == nullptr) return "absent";
  return fmt::format("{} {} {} from {} {}", ToString(desc->GetDataType()), ToString(shape->GetStorageShape()),
                     ToString(desc->GetStorageFormat()), ToString(shape->GetOriginShape()),
                     ToString(desc->GetOriginFormat()));
}

std::string TilingBaseClass::GetTilingContextDebugStr() const {
  std::string text;
  for (size_t i = 0; i < context_->GetComputeNodeInputNum(); ++i) {
    text += fmt::format("input {}: {}; ", i, GetTensorDebugStr(context_->GetInputShape(i), context_->GetInputDesc(i)));
  }
  for (size_t i = 0; i < context_->GetComputeNodeOutputNum(); ++i) {
    text +=
        fmt::format("output {}: {}; ", i, GetTensorDebugStr(context_->GetOutputShape(i), context_->GetOutputDesc(i)));
  }
  return text;
}

std::string TilingBaseClass::GetTilingDataDebugStr() const {
  const gert::TilingData* data = context_->GetRawTilingData();
  if (data == nullptr) return "absent";
  const size_t words = std::min(data->GetDataSize(), data->GetCapacity()) / sizeof(int32_t);
  return fmt::format("{}", fmt::join(std::span(static_cast<const int32_t*>(data->GetData()), words), ", "));
}

}  // namespace Ops::Base
