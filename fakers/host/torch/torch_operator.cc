#include "fakers/host/torch/torch_operator.h"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "fakers/host/direct/direct_call.h"
#include "fakers/host/op_def/op_def.h"
#include "fakers/host/probe/observer.h"
#include "fakers/host/torch/case_tensors.h"
#include "fakers/host/torch/schema.h"
#include "fakers/host/torch/tensor_impl.h"
#include "harness/model/names.h"

namespace tilecheck::direct {
namespace {

using ParameterKind = ParameterType::Kind;

// An attribute always has a value, so one of its values stands for None: this, NaN, an empty text or an empty list.
constexpr int64_t kNoInteger = INT64_MIN;

struct TorchParameter : SchemaParameter {
  ParameterType type;

  bool IsInput() const { return type.kind == ParameterKind::kTensor || type.kind == ParameterKind::kTensors; }
};

struct TorchOperator {
  std::vector<TorchParameter> parameters;
  TorchFunction function;
  CallSite site;
};

std::map<std::string, TorchOperator>& TorchOperators() {
  static std::map<std::string, TorchOperator> operators;
  return operators;
}

template <class Number>
std::vector<Number> NumbersIn(std::string text) {
  std::erase_if(text, [](char c) { return c == '[' || c == ']'; });
  std::vector<Number> numbers;
  for (const std::string& item : Split(text, ',')) {
    numbers.push_back(Lowercase(item) == "true" ? 1 : static_cast<Number>(std::strtold(item.c_str(), nullptr)));
  }
  return numbers;
}

void DeclareAttribute(const TorchParameter& parameter, ops::OpAttrDef& attribute) {
  const std::string stated = parameter.default_text.value_or("None");
  std::string text = stated == "None" ? "" : stated;
  attribute.AttrType(parameter.default_text || parameter.type.is_optional ? ops::OPTIONAL : ops::REQUIRED);
  const std::vector<int64_t> ints = NumbersIn<int64_t>(text);
  const std::vector<float> floats = NumbersIn<float>(text);
  const bool is_optional = parameter.type.is_optional;
  if (parameter.type.kind == ParameterKind::kInts) {
    attribute.ListInt(ints);
  } else if (parameter.type.kind == ParameterKind::kFloats) {
    attribute.ListFloat(floats);
  } else if (parameter.type.kind == ParameterKind::kFloat) {
    attribute.Float(!floats.empty() ? floats[0] : is_optional ? NAN : 0);
  } else if (parameter.type.kind == ParameterKind::kBool && !is_optional) {
    attribute.Bool(!ints.empty() && ints[0] != 0);
  } else if (parameter.type.kind == ParameterKind::kBool || parameter.type.kind == ParameterKind::kInt) {
    attribute.Int(!ints.empty() ? ints[0] : is_optional ? kNoInteger : 0);
  } else {
    std::erase_if(text, [](char c) { return c == '"' || c == '\''; });
    attribute.String(text.c_str());
  }
}

ParameterValue ValueOfAttribute(const TorchParameter& parameter, const AttrValue& given) {
  ParameterValue value;
  if (const auto* flag = std::get_if<bool>(&given)) value.ints = {*flag ? 1 : 0};
  if (const auto* whole = std::get_if<int64_t>(&given)) value = {.is_none = *whole == kNoInteger, .ints = {*whole}};
  if (const auto* real = std::get_if<float>(&given)) value = {.is_none = std::isnan(*real), .floats = {*real}};
  if (const auto* list = std::get_if<Dims>(&given)) value = {.is_none = list->empty(), .ints = *list};
  if (const auto* list = std::get_if<std::vector<float>>(&given))
    value = {.is_none = list->empty(), .floats = {list->begin(), list->end()}};
  if (const auto* text = std::get_if<std::string>(&given)) value = {.is_none = text->empty(), .text = *text};
  if (parameter.type.kind != ParameterKind::kDtype || (value.is_none && parameter.type.is_optional)) return value;
  const std::optional<at::ScalarType> type = ScalarTypeOf(FindDataType(value.text).value_or(DataType::kUndefined));
  if (!type) throw Refusal(parameter.name + " names no dtype of PyTorch");
  value.ints = {static_cast<int64_t>(*type)};
  return value;
}

std::vector<ParameterValue> ValuesOfCase(const TorchOperator& op, const Case& running,
                                         const gert::TilingContext& context) {
  std::vector<ParameterValue> values;
  auto port = running.inputs.begin();
  auto attribute = running.attrs.begin();
  uint64_t flat_index = 0;
  for (const TorchParameter& parameter : op.parameters) {
    if (!parameter.IsInput()) {
      values.push_back(ValueOfAttribute(parameter, (attribute++)->value));
      continue;
    }
    ParameterValue& value = values.emplace_back(ParameterValue{.is_none = port->tensors.empty()});
    for (const Tensor& tensor : port->tensors) {
      const DirectBuffer facts{
          .name = port->is_list ? fmt::format("{}[{}]", port->name, value.tensors.size()) : port->name,
          .input = flat_index++,
          .may_be_changed = parameter.is_mutable || parameter.type.is_reference};
      value.tensors.push_back(TensorOfInput(tensor, facts, context));
    }
    ++port;
  }
  return values;
}

ge::graphStatus CallTorchOperator(gert::TilingContext* context) {
  const TorchOperator& op = TorchOperators().at(context->GetNodeType());
  return RunDirectCall(*context, CallerKind::kFunction, op.site, [&] {
    std::vector<ParameterValue> values = ValuesOfCase(op, *probe::CurrentObserver()->running_case, *context);
    for (const at::Tensor& result : op.function(values)) {
      const DevicePlace place = result.defined() ? FindOnDevice(result.data_ptr()) : DevicePlace{};
      if (place.allocation && result.nbytes() == place.allocation->facts.bytes) MarkAsResult(*place.allocation);
    }
  });
}

ops::OpDef DefineTorchOperator(const char* type) {
  const TorchOperator& op = TorchOperators().at(type);
  ops::OpDef definition(type);
  for (const TorchParameter& parameter : op.parameters) {
    if (!parameter.IsInput()) {
      DeclareAttribute(parameter, definition.Attr(parameter.name.c_str()));
      continue;
    }
    const ops::Option of_one_tensor = parameter.type.is_optional ? ops::OPTIONAL : ops::REQUIRED;
    definition.Input(parameter.name.c_str())
        .ParamType(parameter.type.kind == ParameterKind::kTensors ? ops::DYNAMIC : of_one_tensor);
  }
  definition.AICore().SetTiling(CallTorchOperator, op.site.file, op.site.line);
  return definition;
}

}  // namespace

int RegisterTorchFunction(const char* type, const char* schema, std::vector<ParameterType> types,
                          TorchFunction function, const char* file, int line) {
  std::vector<SchemaParameter> stated = ParametersOfSchema(schema);
  stated.resize(types.size());
  TorchOperator& op = TorchOperators()[type] = {{}, std::move(function), {file, line}};
  for (size_t i = 0; i < types.size(); ++i) {
    if (stated[i].name.empty()) stated[i].name = fmt::format("argument_{}", i);
    op.parameters.push_back({stated[i], types[i]});
  }
  return ops::OpDefFactory::OpDefRegister(type, DefineTorchOperator);
}

}  // namespace tilecheck::direct
