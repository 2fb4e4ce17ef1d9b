#include "harness/model/names.h"
#include "tools/library/api/tilecheck/operator.h"

namespace tilecheck {
namespace {

Tensor& AddTensor(std::vector<Port>& ports, const std::string& name, Dims shape, const std::string& dtype,
                  const std::string& format) {
  if (shape.size() > kMaxRank) throw InputError(name + ": a shape holds at most 25 dims");
  Tensor tensor{.shape = std::move(shape),
                .dtype = ParseDataType(dtype),
                .format = format.empty() ? Format::kRESERVED : ParseFormat(format)};
  Port* port = FindNamed(ports, name);
  if (port == nullptr) port = &ports.emplace_back(Port{.name = name});
  port->is_list = !port->tensors.empty();
  return port->tensors.emplace_back(std::move(tensor));
}

}  // namespace

CaseBuilder& CaseBuilder::Input(const std::string& name, Dims shape, const std::string& dtype,
                                const std::string& format) {
  AddTensor(case_.inputs, name, std::move(shape), dtype, format);
  return *this;
}

CaseBuilder& CaseBuilder::Output(const std::string& name, Dims shape, const std::string& dtype,
                                 const std::string& format) {
  AddTensor(case_.outputs, name, std::move(shape), dtype, format);
  return *this;
}

CaseBuilder& CaseBuilder::Constant(const std::string& name, const Dims& elements, const std::string& dtype) {
  Tensor& tensor = AddTensor(case_.inputs, name, {std::ssize(elements)}, dtype, "");
  SetIntegers(tensor, elements);
  if (IntegersOf(tensor) != elements) throw InputError(name + ": an element is not a value of " + dtype);
  return *this;
}

CaseBuilder& CaseBuilder::Attr(const std::string& name, AttrValue value) {
  std::erase_if(case_.attrs, [&](const Attribute& attr) { return attr.name == name; });
  case_.attrs.push_back({name, std::move(value)});
  return *this;
}

CaseBuilder& CaseBuilder::Profile(std::string spec) {
  case_.profile = std::move(spec);
  return *this;
}

}  // namespace tilecheck
