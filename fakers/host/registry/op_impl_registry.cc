#include "fakers/host/registry/op_impl_registry.h"

#include <fmt/format.h>

#include "fakers/host/registry/registrations.h"
#include "harness/model/names.h"

namespace gert {
namespace {

template <class Function>
void Merge(Function& registered, Function function) {
  if (function != nullptr) registered = function;
}

template <class Index>
void SetBits(uint64_t& mask, std::initializer_list<Index> indexes) {
  for (const int32_t index : indexes) {
    if (index >= 0 && index < 64) mask |= uint64_t{1} << index;
  }
}

void AddPrivate(tilecheck::Registration& registration, const char* name, std::optional<tilecheck::AttrValue> value) {
  if (name == nullptr || tilecheck::FindNamed(registration.private_attrs, name) != nullptr) return;
  const auto type = value ? std::optional(tilecheck::TypeOf(*value)) : std::nullopt;
  registration.private_attrs.push_back({name, type, std::move(value), true});
}

UINT32 GiveOutputsTheFirstDataType(InferDataTypeContext* context) {
  if (context->GetComputeNodeInputNum() == 0) return ge::GRAPH_FAILED;
  for (size_t i = 0; i < context->GetComputeNodeOutputNum(); ++i)
    context->SetOutputDataType(i, context->GetInputDataType(0));
  return ge::GRAPH_SUCCESS;
}

}  // namespace

OpImplRegisterV2::OpImplRegisterV2(const char* op_type) : registration_(&tilecheck::Register(op_type)) {}

OpImplRegisterV2& OpImplRegisterV2::Tiling(TilingKernelFunc function, size_t max_tiling_data_size, const char* file,
                                           int line) {
  if (function == nullptr) return *this;
  registration_->functions.tiling = function;
  registration_->functions.max_tiling_data_size = max_tiling_data_size;
  registration_->tiling_location = fmt::format("{}:{}", file, line);
  return *this;
}

OpImplRegisterV2& OpImplRegisterV2::SetParse(KernelFunc function, CompileInfoCreatorFunc create,
                                             CompileInfoDeleterFunc destroy) {
  Merge(registration_->functions.tiling_parse, function);
  registration_->functions.compile_info_creator = create;
  registration_->functions.compile_info_deleter = destroy;
  return *this;
}

OpImplRegisterV2& OpImplRegisterV2::TilingInputsDataDependency(Indexes inputs,
                                                               std::initializer_list<TilingPlacement> placements) {
  SetBits(registration_->functions.tiling_dependency, inputs);
  SetBits(registration_->functions.tiling_dependency_placements, placements);
  return *this;
}

#define TILECHECK_SETTER(declaration, ...)          \
  OpImplRegisterV2& OpImplRegisterV2::declaration { \
    __VA_ARGS__;                                    \
    return *this;                                   \
  }

TILECHECK_SETTER(GenSimplifiedKey(GenSimplifiedKeyKernelFunc function),
                 Merge(registration_->functions.gen_simplifiedkey, function))
TILECHECK_SETTER(InferShape(InferShapeKernelFunc function), Merge(registration_->functions.infer_shape, function))
TILECHECK_SETTER(InferShapeRange(InferShapeRangeKernelFunc function),
                 Merge(registration_->functions.infer_shape_range, function))
TILECHECK_SETTER(InferDataType(InferDataTypeKernelFunc function),
                 Merge(registration_->functions.infer_datatype, function))
TILECHECK_SETTER(InferOutDataTypeSameWithFirstInput(), InferDataType(GiveOutputsTheFirstDataType))
TILECHECK_SETTER(InputsDataDependency(Indexes inputs), SetBits(registration_->functions.inputs_dependency, inputs))
TILECHECK_SETTER(HostInputs(Indexes inputs), SetBits(registration_->functions.host_inputs, inputs))
TILECHECK_SETTER(OutputShapeDependOnCompute(Indexes outputs),
                 SetBits(registration_->functions.output_shape_depend_compute, outputs))
TILECHECK_SETTER(NullableOutputs(Indexes outputs), SetBits(registration_->functions.nullable_outputs_, outputs))
TILECHECK_SETTER(PrivateAttr(const char* name), AddPrivate(*registration_, name, std::nullopt))
TILECHECK_SETTER(PrivateAttr(const char* name, bool value), AddPrivate(*registration_, name, value))
TILECHECK_SETTER(PrivateAttr(const char* name, int64_t value), AddPrivate(*registration_, name, value))
TILECHECK_SETTER(PrivateAttr(const char* name, float value), AddPrivate(*registration_, name, value))
TILECHECK_SETTER(PrivateAttr(const char* name, const char* value), AddPrivate(*registration_, name, std::string(value)))
TILECHECK_SETTER(PrivateAttr(const char* name, const std::vector<int64_t>& value),
                 AddPrivate(*registration_, name, value))
TILECHECK_SETTER(PrivateAttr(const char* name, const std::vector<float>& value),
                 AddPrivate(*registration_, name, value))

}  // namespace gert

namespace optiling {

DeviceOpImplRegister::DeviceOpImplRegister(const char* op_type) : registration_(&tilecheck::Register(op_type)) {}

DeviceOpImplRegister& DeviceOpImplRegister::Tiling(SinkTilingFunc function, const char* file, int line) {
  registration_->device_tiling = std::move(function);
  if (registration_->tiling_location.empty()) registration_->tiling_location = fmt::format("{}:{}", file, line);
  return *this;
}

}  // namespace optiling
