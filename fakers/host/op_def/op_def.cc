#include "fakers/host/op_def/op_def.h"

#include <algorithm>
#include <string_view>

#include "harness/model/signature.h"

namespace ops {

#define TILECHECK_SETTER(Class, declaration, ...) \
  Class& Class::declaration {                     \
    __VA_ARGS__;                                  \
    return *this;                                 \
  }

TILECHECK_SETTER(OpParamDef, ParamType(Option presence), presence_ = presence)
TILECHECK_SETTER(OpParamDef, DataType(std::vector<ge::DataType> types),
                 types_ = {{types.begin(), types.end()}, false, types_.follows})
TILECHECK_SETTER(OpParamDef, DataTypeList(std::vector<ge::DataType> types),
                 types_ = {{types.begin(), types.end()}, true, types_.follows})
TILECHECK_SETTER(OpParamDef, Format(std::vector<ge::Format> formats),
                 formats_ = {{formats.begin(), formats.end()}, false, formats_.follows})
TILECHECK_SETTER(OpParamDef, FormatList(std::vector<ge::Format> formats),
                 formats_ = {{formats.begin(), formats.end()}, true, formats_.follows})
TILECHECK_SETTER(OpParamDef, ValueDepend(Option option, DependScope),
                 value_depend_ = option == REQUIRED || option == OPTIONAL)
TILECHECK_SETTER(OpParamDef, Scalar(), scalar_ = true)
TILECHECK_SETTER(OpParamDef, ScalarList(), scalar_list_ = true)

OpParamDef& OpParamDef::Follow(const char* name, FollowType what) {
  if (what == FollowType::ALL || what == FollowType::DTYPE) types_.follows = name;
  if (what == FollowType::ALL || what == FollowType::FORMAT) formats_.follows = name;
  return *this;
}

OpParamDef& OpPortDefs::Named(std::list<OpParamDef>& ports, const char* name) {
  const auto found = std::ranges::find(ports, name, &OpParamDef::name_);
  return found != ports.end() ? *found : ports.emplace_back(name);
}

OpAttrDef::OpAttrDef(const char* name)
    : spec_(new tilecheck::AttrSpec{.name = name, .type = tilecheck::AttrType::kBool}) {}

ge::AscendString OpAttrDef::GetName() const { return spec_->name.c_str(); }

TILECHECK_SETTER(OpAttrDef, AttrType(Option presence), required_ = presence != OPTIONAL)

#define TILECHECK_ATTR_TYPE(name, Parameter, stored)                              \
  TILECHECK_SETTER(OpAttrDef, name(), spec_->type = tilecheck::AttrType::k##name) \
  TILECHECK_SETTER(OpAttrDef, name(Parameter value), name().spec_->default_value = stored)

TILECHECK_ATTR_TYPE(Bool, bool, value)
TILECHECK_ATTR_TYPE(Int, int64_t, value)
TILECHECK_ATTR_TYPE(Float, float, value)
TILECHECK_ATTR_TYPE(String, const char*, std::string(value != nullptr ? value : ""))
TILECHECK_ATTR_TYPE(ListBool, const std::vector<bool>&, value)
TILECHECK_ATTR_TYPE(ListInt, const std::vector<int64_t>&, value)
TILECHECK_ATTR_TYPE(ListFloat, const std::vector<float>&, value)
TILECHECK_ATTR_TYPE(ListListInt, const std::vector<std::vector<int64_t>>&, value)

OpParamDef& OpParamDef::OutputShapeDependOnCompute() {
  sized_by_kernel_ = true;
  return *this;
}

OpParamDef& OpParamDef::InitValue(uint64_t) {
  initialised_ = true;
  return *this;
}

OpAICoreConfig& OpAICoreConfig::ExtendCfgInfo(const char* key, const char* value) {
  if (std::string_view(key) == "opFile.value") kernel_file_ = value;
  return *this;
}

OpAICoreDef& OpAICoreDef::SetTiling(gert::OpImplRegisterV2::TilingKernelFunc function, const char* file, int line) {
  tiling_ = function;
  tiling_file_ = file;
  tiling_line_ = line;
  return *this;
}

OpAICoreDef& OpAICoreDef::AddConfig(const char* chip, const OpAICoreConfig& config) {
  std::erase_if(configs_, [&](const auto& entry) { return entry.first == chip; });
  configs_.emplace_back(chip, config);
  return *this;
}

OpAICoreDef& OpAICoreDef::AddConfig(const char* chip) { return AddConfig(chip, {}); }

TILECHECK_SETTER(OpAICoreDef, LaunchWithZeroEleOutputTensors(bool launches), launches_when_empty_ = launches)

OpDef::OpDef(const char* type) : type_(type) {}
OpDef::OpDef(const OpDef&) = default;
OpDef& OpDef::operator=(const OpDef&) = default;
OpDef::~OpDef() = default;

OpAttrDef& OpDef::Attr(const char* name) {
  const auto found = std::ranges::find_if(attrs_, [&](const OpAttrDef& attr) { return attr.GetName() == name; });
  return found != attrs_.end() ? *found : attrs_.emplace_back(name);
}

TILECHECK_SETTER(OpDef, SetInferShape(gert::OpImplRegisterV2::InferShapeKernelFunc function), infer_shape_ = function)
TILECHECK_SETTER(OpDef, SetInferShapeRange(gert::OpImplRegisterV2::InferShapeRangeKernelFunc function),
                 infer_shape_range_ = function)
TILECHECK_SETTER(OpDef, SetInferDataType(gert::OpImplRegisterV2::InferDataTypeKernelFunc function),
                 infer_data_type_ = function)

}  // namespace ops
