#include "fakers/host/adapter/adapter.h"

#include <algorithm>
#include <cctype>

#include "harness/contract/contract_text.h"
#include "harness/contract/declared.h"
#include "harness/model/names.h"

namespace tilecheck {
namespace {

bool IsFixedSize(const std::string& dim) {
  return !dim.empty() && dim.find_first_not_of("0123456789") == std::string::npos;
}

// An adapter may give a dim any name, while a contract's sizes have the names of C.
std::string AsSizeName(std::string dim) {
  std::ranges::replace_if(dim, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
  return dim.empty() || std::isdigit(static_cast<unsigned char>(dim[0])) != 0 ? "_" + dim : dim;
}

// A binding lets an empty tensor through unless it checks for one, so each size may be 0.
void DeclareShapes(const std::string& type, const std::vector<AdaptedOperator::Port>& inputs, const char* file,
                   int line) {
  Json form = {{"sizes", Json::object()}, {"inputs", Json::object()}, {"outputs", Json::object()}};
  for (const AdaptedOperator::Port& input : inputs) {
    Json& shape = form["inputs"][input.name]["shape"] = Json::array();
    for (const std::string& dim : input.dims) {
      shape.push_back(IsFixedSize(dim) ? Json(std::stoll(dim)) : Json(AsSizeName(dim)));
      if (!IsFixedSize(dim)) form["sizes"][AsSizeName(dim)] = {{"min", 0}};
    }
  }
  DeclareContract(ContractOfForms(Json::array({form}), type, std::string(file) + ":" + std::to_string(line)));
}

}  // namespace

AdaptedOperator& AdaptedOperator::Input(const char* name, DimNames dims, std::vector<ge::DataType> dtypes) {
  inputs_.push_back({name, std::move(dims), std::move(dtypes)});
  return *this;
}

AdaptedOperator& AdaptedOperator::OptionalInput(const char* name, DimNames dims, std::vector<ge::DataType> dtypes) {
  inputs_.push_back({name, std::move(dims), std::move(dtypes), true});
  return *this;
}

AdaptedOperator& AdaptedOperator::Output(const char* name, DimNames dims, std::vector<ge::DataType> dtypes) {
  outputs_.push_back({name, std::move(dims), std::move(dtypes)});
  return *this;
}

AdaptedOperator& AdaptedOperator::Int(const char* name, int64_t usual) {
  AddAttribute(name).Int(usual);
  return *this;
}

AdaptedOperator& AdaptedOperator::Float(const char* name, float usual) {
  AddAttribute(name).Float(usual);
  return *this;
}

AdaptedOperator& AdaptedOperator::Bool(const char* name, bool usual) {
  AddAttribute(name).Bool(usual);
  return *this;
}

AdaptedOperator& AdaptedOperator::String(const char* name, const char* usual) {
  AddAttribute(name).String(usual);
  return *this;
}

AdaptedOperator& AdaptedOperator::Chip(const char* family) {
  definition_.AICore().AddConfig(family);
  return *this;
}

ops::OpAttrDef& AdaptedOperator::AddAttribute(const char* name) {
  attributes_.emplace_back(name);
  return definition_.Attr(name).AttrType(ops::OPTIONAL);
}

ops::OpDef AdaptedOperator::Definition(gert::OpImplRegisterV2::TilingKernelFunc tiling,
                                       gert::OpImplRegisterV2::InferShapeKernelFunc infer, const char* file,
                                       int line) const {
  ops::OpDef definition = definition_;
  DeclareShapes(type_, inputs_, file, line);
  const bool has_dtypes = !inputs_.empty() && !inputs_[0].dtypes.empty();
  const std::vector<ge::DataType> usual = has_dtypes ? inputs_[0].dtypes : std::vector{ge::DT_FLOAT16};
  size_t columns = 1;
  for (const std::vector<Port>* ports : {&inputs_, &outputs_}) {
    for (const Port& port : *ports) columns = std::max(columns, port.dtypes.size());
  }
  const auto declare = [&](ops::OpParamDef& parameter, const Port& port) {
    std::vector<ge::DataType> dtypes = port.dtypes.empty() ? usual : port.dtypes;
    dtypes.resize(columns, ge::DataType{dtypes.back()});
    if (port.is_optional) parameter.ParamType(ops::OPTIONAL);
    parameter.DataType(dtypes).Format(std::vector(columns, ge::FORMAT_ND));
  };
  for (const Port& port : inputs_) declare(definition.Input(port.name.c_str()), port);
  for (const Port& port : outputs_) declare(definition.Output(port.name.c_str()), port);
  definition.SetInferShape(infer).AICore().SetTiling(tiling, file, line);
  return definition;
}

size_t AdaptedOperator::AttributeIndex(const std::string& name) const {
  const auto found = std::ranges::find(attributes_, name);
  if (found == attributes_.end()) throw std::logic_error("the adapter declares nothing with the name " + name);
  return static_cast<size_t>(found - attributes_.begin());
}

std::optional<size_t> AdaptedOperator::InputIndex(const std::string& name,
                                                  const gert::ExtendedKernelContext& context) const {
  const Port* found = FindNamed(inputs_, name);
  if (found == nullptr) throw std::logic_error("the adapter declares no input with the name " + name);
  const gert::AnchorInstanceInfo& place = *context.GetIrInputInstanceInfo(static_cast<size_t>(found - inputs_.data()));
  return place.GetInstanceNum() == 0 ? std::nullopt : std::optional(place.GetInstanceStart());
}

int64_t AdaptedOperator::ValueOf(const std::string& name, const gert::ExtendedKernelContext& context) const {
  if (IsFixedSize(name)) return std::stoll(name);
  bool is_of_absent_input = false;
  for (const Port& input : inputs_) {
    const auto dim = std::ranges::find(input.dims, name);
    if (dim == input.dims.end()) continue;
    const std::optional<size_t> slot = InputIndex(input.name, context);
    is_of_absent_input = !slot;
    if (!slot) continue;
    // Both kinds of context hold a tensor in each input's slot, and a tensor starts with its shape.
    const auto* shape = reinterpret_cast<const gert::KernelContext&>(context).GetInputPointer<gert::Shape>(*slot);
    const auto index = static_cast<size_t>(dim - input.dims.begin());
    return index < shape->GetDimNum() ? shape->GetDim(index) : 1;
  }
  if (is_of_absent_input) throw std::logic_error("the case leaves out every input that has the dim " + name);
  return *context.GetAttrs()->GetInt(AttributeIndex(name));
}

ge::graphStatus AdaptedOperator::InferShapes(gert::InferShapeContext* context) const {
  for (size_t i = 0; i < outputs_.size(); ++i) {
    gert::Shape& shape = *context->GetOutputShape(i);
    shape.SetDimNum(0);
    for (const std::string& dim : outputs_[i].dims) shape.AppendDim(ValueOf(dim, *context));
  }
  return ge::GRAPH_SUCCESS;
}

}  // namespace tilecheck
