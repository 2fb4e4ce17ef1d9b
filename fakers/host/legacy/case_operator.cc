#include "fakers/host/legacy/case_operator.h"

#include <algorithm>

namespace tilecheck {
namespace {

ge::TensorDesc DescriptionOf(const Tensor& tensor, Scalars scalars) {
  const bool widen = scalars == Scalars::kAsVectors && tensor.shape.empty();
  ge::TensorDesc description(ge::Shape(widen ? Dims{1} : tensor.shape), static_cast<ge::Format>(tensor.format),
                             static_cast<ge::DataType>(tensor.dtype));
  description.SetOriginShape(ge::Shape(tensor.OriginShape()));
  description.SetOriginFormat(static_cast<ge::Format>(tensor.OriginFormat()));
  return description;
}

ge::Tensor ConstantOf(const Tensor& tensor) {
  return {DescriptionOf(tensor, Scalars::kAsTheyAre), tensor.value.value_or(Bytes())};
}

std::string PortName(const Port& port, const char* stem, size_t index) {
  return port.name.empty() ? stem + std::to_string(index) : port.name;
}

std::string TensorName(const Port& port, const std::string& port_name, size_t instance) {
  return port.is_list ? port_name + std::to_string(instance) : port_name;
}

template <class T>
const T& ForGraph(const T& value) {
  return value;
}
ge::Tensor ForGraph(const Tensor& tensor) { return ConstantOf(tensor); }
ge::DataType ForGraph(const DataType& type) { return static_cast<ge::DataType>(type); }
std::vector<ge::DataType> ForGraph(const std::vector<DataType>& types) {
  std::vector<ge::DataType> converted(types.size());
  std::ranges::transform(types, converted.begin(), [](DataType type) { return ForGraph(type); });
  return converted;
}

}  // namespace

ge::Operator MakeOperator(const OpSignature& signature, const Case& bound_case, const std::vector<Port>& outputs,
                          Scalars scalars) {
  ge::Operator op(signature.type, signature.type);
  const bool constants_readable = !signature.has_op_def || std::ranges::any_of(signature.inputs, &PortSpec::NeedsValue);
  for (size_t i = 0; i < bound_case.inputs.size(); ++i) {
    const Port& port = bound_case.inputs[i];
    const std::string name = PortName(port, "input", i);
    if (port.is_list) {
      op.DynamicInputRegister(name, static_cast<uint32_t>(port.tensors.size()));
    } else {
      op.OptionalInputRegister(name);
    }
    for (size_t k = 0; k < port.tensors.size(); ++k) {
      const Tensor& tensor = port.tensors[k];
      op.UpdateInputDesc(TensorName(port, name, k), DescriptionOf(tensor, scalars));
      if (tensor.value && constants_readable) op.SetInputConstData(TensorName(port, name, k), ConstantOf(tensor));
    }
  }
  for (size_t i = 0; i < outputs.size(); ++i) {
    const Port& port = outputs[i];
    const std::string name = PortName(port, "output", i);
    if (port.is_list) {
      op.DynamicOutputRegister(name, static_cast<uint32_t>(port.tensors.size()));
    } else {
      op.OutputRegister(name);
    }
    for (size_t k = 0; k < port.tensors.size(); ++k) {
      op.UpdateOutputDesc(TensorName(port, name, k), DescriptionOf(port.tensors[k], scalars));
    }
  }
  for (const Attribute& attr : bound_case.attrs) {
    std::visit([&](const auto& value) { op.SetAttr(attr.name, ForGraph(value)); }, attr.value);
  }
  return op;
}

}  // namespace tilecheck
