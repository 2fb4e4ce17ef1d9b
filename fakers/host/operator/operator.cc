#include "fakers/host/operator/operator.h"

#include <algorithm>
#include <optional>

#include "fakers/host/probe/probe.h"
#include "harness/model/names.h"

namespace ge {
namespace {

struct Slot {
  std::string name;
  TensorDesc desc{};
  std::optional<Tensor> constant{};
  std::string list{};  // The dynamic input or output that it is an instance of.

  bool Exists() const { return desc.GetFormat() != FORMAT_RESERVED || desc.GetDataType() != DT_UNDEFINED; }
};

using Slots = std::vector<Slot>;

Slot* Find(Slots& slots, uint32_t index) { return index < slots.size() ? &slots[index] : nullptr; }
Slot* Find(Slots& slots, const std::string& name) { return tilecheck::FindNamed(slots, name); }
TensorDesc DescOf(const Slot* slot) { return slot != nullptr ? slot->desc : TensorDesc(); }
std::string Instance(const std::string& list, uint32_t index) { return list + std::to_string(index); }

graphStatus Update(Slot* slot, const TensorDesc& desc) {
  if (slot == nullptr) return GRAPH_FAILED;
  slot->desc = desc;
  return GRAPH_SUCCESS;
}

void AddList(Slots& slots, const std::string& list, uint32_t count) {
  for (uint32_t i = 0; i < count; ++i) slots.push_back({.name = Instance(list, i), .list = list});
}

int32_t ListSize(const Slots& slots, const std::string& list) {
  return static_cast<int32_t>(std::ranges::count(slots, list, &Slot::list));
}

}  // namespace

struct Operator::Node {
  std::string name;
  std::string type;
  Slots inputs{};
  Slots outputs{};
  std::map<std::string, AttrValue> attributes{};
};

Operator::Operator() : Operator("", "") {}
Operator::Operator(const std::string& type) : Operator(type, type) {}
Operator::Operator(const char* name, const char* type) : Operator(std::string(name), std::string(type)) {}
Operator::Operator(const AscendString& name, const AscendString& type) : Operator(name.GetString(), type.GetString()) {}
Operator::Operator(const std::string& name, const std::string& type)
    : node_(std::make_shared<Node>(Node{name, type})) {}
Operator::~Operator() = default;

std::string Operator::GetName() const { return node_->name; }
std::string Operator::GetOpType() const { return node_->type; }

graphStatus Operator::GetName(AscendString& name) const {
  name = node_->name.c_str();
  return GRAPH_SUCCESS;
}

graphStatus Operator::GetOpType(AscendString& type) const {
  type = node_->type.c_str();
  return GRAPH_SUCCESS;
}

void Operator::InputRegister(const std::string& name) { node_->inputs.push_back({name}); }
void Operator::OutputRegister(const std::string& name) { node_->outputs.push_back({name}); }
void Operator::DynamicInputRegister(const std::string& name, uint32_t count) { AddList(node_->inputs, name, count); }
void Operator::DynamicOutputRegister(const std::string& name, uint32_t count) { AddList(node_->outputs, name, count); }

void Operator::OptionalInputRegister(const std::string& name) {
  node_->inputs.push_back({name, TensorDesc(Shape(), FORMAT_RESERVED, DT_UNDEFINED)});
}

size_t Operator::GetInputsSize() const { return std::ranges::count_if(node_->inputs, &Slot::Exists); }
size_t Operator::GetOutputsSize() const { return node_->outputs.size(); }
int32_t Operator::GetDynamicInputNum(const std::string& name) const { return ListSize(node_->inputs, name); }
int32_t Operator::GetDynamicOutputNum(const std::string& name) const { return ListSize(node_->outputs, name); }

TensorDesc Operator::GetInputDesc(uint32_t index) const { return DescOf(Find(node_->inputs, index)); }
TensorDesc Operator::GetInputDesc(const std::string& name) const { return DescOf(Find(node_->inputs, name)); }
TensorDesc Operator::GetOutputDesc(uint32_t index) const { return DescOf(Find(node_->outputs, index)); }
TensorDesc Operator::GetOutputDesc(const std::string& name) const { return DescOf(Find(node_->outputs, name)); }

TensorDesc Operator::GetDynamicInputDesc(const std::string& name, uint32_t index) const {
  return GetInputDesc(Instance(name, index));
}
TensorDesc Operator::GetDynamicOutputDesc(const std::string& name, uint32_t index) const {
  return GetOutputDesc(Instance(name, index));
}

graphStatus Operator::TryGetInputDesc(const std::string& name, TensorDesc& desc) const {
  const Slot* slot = Find(node_->inputs, name);
  if (slot == nullptr || !slot->Exists()) return GRAPH_FAILED;
  desc = slot->desc;
  return GRAPH_SUCCESS;
}

graphStatus Operator::UpdateInputDesc(uint32_t index, const TensorDesc& desc) {
  return Update(Find(node_->inputs, index), desc);
}
graphStatus Operator::UpdateInputDesc(const std::string& name, const TensorDesc& desc) {
  return Update(Find(node_->inputs, name), desc);
}
graphStatus Operator::UpdateOutputDesc(uint32_t index, const TensorDesc& desc) {
  return Update(Find(node_->outputs, index), desc);
}
graphStatus Operator::UpdateOutputDesc(const std::string& name, const TensorDesc& desc) {
  return Update(Find(node_->outputs, name), desc);
}

graphStatus Operator::UpdateDynamicInputDesc(const std::string& name, uint32_t index, const TensorDesc& desc) {
  return UpdateInputDesc(Instance(name, index), desc);
}

graphStatus Operator::UpdateDynamicOutputDesc(const std::string& name, uint32_t index, const TensorDesc& desc) {
  return UpdateOutputDesc(Instance(name, index), desc);
}

Operator& Operator::SetInput(const std::string& name, const Operator& source, uint32_t output) {
  UpdateInputDesc(name, source.GetOutputDesc(output));
  const bool is_constant = source.GetOpType() == "Const" || source.GetOpType() == "Constant";
  if (Tensor value; is_constant && source.GetAttr("value", value) == GRAPH_SUCCESS) SetInputConstData(name, value);
  return *this;
}

graphStatus Operator::SetInputConstData(const std::string& name, const Tensor& data) {
  Slot* slot = Find(node_->inputs, name);
  if (slot == nullptr) return GRAPH_FAILED;
  slot->constant = data;
  return GRAPH_SUCCESS;
}

graphStatus Operator::GetInputConstData(const std::string& name, Tensor& data) const {
  const Slot* slot = Find(node_->inputs, name);
  if (slot == nullptr || !slot->constant) return GRAPH_FAILED;
  data = *slot->constant;
  return GRAPH_SUCCESS;
}

graphStatus Operator::GetInputConstData(uint32_t index, Tensor& data) const {
  const Slot* slot = Find(node_->inputs, index);
  return slot != nullptr ? GetInputConstData(slot->name, data) : GRAPH_FAILED;
}

std::map<std::string, AttrValue>& Operator::Attributes() const { return node_->attributes; }

Operator& Operator::SetAttr(const std::string& name, std::initializer_list<int64_t> values) {
  return SetAttr(name, OpListInt(values));
}

std::map<std::string, std::string> Operator::GetAllAttrNamesAndTypes() const {
  std::map<std::string, std::string> types;
  for (const auto& [name, value] : node_->attributes) types[name] = value.TypeName();
  return types;
}

graphStatus Operator::InferShapeAndType() { tilecheck::probe::Unsupported("ge::Operator::InferShapeAndType"); }
graphStatus Operator::VerifyAllAttr(bool) { tilecheck::probe::Unsupported("ge::Operator::VerifyAllAttr"); }
Operator& Operator::AddControlInput(const Operator&) { tilecheck::probe::Unsupported("ge::Operator::AddControlInput"); }

}  // namespace ge
