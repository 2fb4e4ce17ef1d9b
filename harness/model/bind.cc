#include "harness/model/bind.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "harness/model/error.h"
#include "harness/model/fill.h"
#include "harness/model/names.h"

namespace tilecheck {
namespace {

constexpr int64_t kMaxGuessedOutputs = 4096;

[[noreturn]] void Fail(std::string_view group, std::string_view name, std::string_view message) {
  throw InputError(fmt::format("{}.{}: {}", group, name, message));
}

std::vector<Port> InIrOrder(std::vector<Port> given, const std::vector<PortSpec>& specs, std::string_view what) {
  const std::string group = fmt::format("{}s", what);
  std::vector<Port> ports(specs.size());
  for (size_t i = 0; i < given.size(); ++i) {
    size_t index = i;
    if (!given[i].name.empty()) {
      const PortSpec* spec = FindNamed(specs, given[i].name);
      if (spec == nullptr) Fail(group, given[i].name, UnknownName(what, given[i].name, NamesOf(specs)));
      index = static_cast<size_t>(spec - specs.data());
    } else if (i >= specs.size()) {
      throw InputError(fmt::format("{}[{}]: the operator has only {} {} ({})", group, i, specs.size(), group,
                                   fmt::join(NamesOf(specs), ", ")));
    }
    ports[index] = std::move(given[i]);
  }
  for (size_t i = 0; i < specs.size(); ++i) {
    ports[i].name = specs[i].name;
    ports[i].is_list = specs[i].presence == Presence::kDynamic;
    if (!ports[i].is_list && ports[i].tensors.size() > 1)
      Fail(group, specs[i].name, "is not dynamic: give one tensor, not a list");
  }
  return ports;
}

// Spreadsheets and data frames write 4 as 4.0. From 2^24 on, a float may have been rounded.
std::optional<AttrValue> WholeFloatsAs(const AttrValue& value, AttrType type) {
  const auto is_whole = [](float real) { return std::abs(real) < 0x1p24F && real == std::trunc(real); };
  const auto* one = std::get_if<float>(&value);
  if (type == AttrType::kInt && one != nullptr && is_whole(*one)) return static_cast<int64_t>(*one);
  const auto* list = std::get_if<std::vector<float>>(&value);
  if (type == AttrType::kListInt && list != nullptr && std::ranges::all_of(*list, is_whole))
    return Dims(list->begin(), list->end());
  return std::nullopt;
}

std::vector<Attribute> BindAttributes(std::vector<Attribute> given, const OpSignature& signature) {
  std::vector<Attribute> bound;
  for (const Attribute& attr : given) {
    if (FindNamed(signature.attrs, attr.name) != nullptr) continue;
    if (signature.has_op_def) Fail("attrs", attr.name, UnknownName("attribute", attr.name, NamesOf(signature.attrs)));
    bound.push_back(attr);
  }
  for (const AttrSpec& spec : signature.attrs) {
    const Attribute* attr = FindNamed(given, spec.name);
    if (attr == nullptr) {
      if (!spec.default_value) Fail("attrs", spec.name, "is missing, and the operator gives it no default");
      bound.push_back({spec.name, *spec.default_value});
      continue;
    }
    const AttrType type = spec.type.value_or(TypeOf(attr->value));
    auto value = Convert(attr->value, type);
    if (!value) value = WholeFloatsAs(attr->value, type);
    if (!value)
      Fail("attrs", spec.name,
           fmt::format("expected {}, found {} {}", ToString(type), ToString(TypeOf(attr->value)),
                       ToString(attr->value)));
    bound.push_back({spec.name, std::move(*value)});
  }
  return bound;
}

// The IR does not say how long a dynamic output is. By convention a count attribute or a dynamic input does.
size_t DynamicOutputCount(const Case& test_case, const std::string& name) {
  for (const Attribute& attr : test_case.attrs) {
    const auto* count = std::get_if<int64_t>(&attr.value);
    const bool counts = attr.name == "N" || attr.name.starts_with("num");
    if (counts && count != nullptr && *count > 0 && *count <= kMaxGuessedOutputs) return static_cast<size_t>(*count);
  }
  const auto list = std::ranges::find(test_case.inputs, true, &Port::is_list);
  if (list == test_case.inputs.end()) Fail("outputs", name, "is dynamic: give one entry per tensor, such as [{}, {}]");
  return list->tensors.size();
}

void AddOutputPlaceholders(Case& test_case, const OpSignature& signature, bool any_given) {
  for (size_t i = 0; i < signature.outputs.size(); ++i) {
    Port& port = test_case.outputs[i];
    const Presence presence = signature.outputs[i].presence;
    if (!port.tensors.empty() || (any_given && presence != Presence::kRequired)) continue;
    port.tensors.resize(presence == Presence::kDynamic ? DynamicOutputCount(test_case, port.name) : 1,
                        Tensor{.infer_shape = true});
  }
}

void FillInputFormats(Case& test_case, const OpSignature& signature) {
  for (size_t i = 0; i < test_case.inputs.size(); ++i) {
    for (Tensor& tensor : test_case.inputs[i].tensors) {
      if (tensor.format != Format::kRESERVED) continue;
      tensor.format = Format::kND;
      if (FindColumn(signature, test_case.inputs, test_case.outputs)) continue;
      tensor.format = Format::kRESERVED;
      const auto column = FindColumn(signature, test_case.inputs, test_case.outputs);
      tensor.format =
          column && !signature.inputs[i].formats.empty() ? signature.inputs[i].formats[*column] : Format::kND;
    }
  }
}

// The runtime brings the contents of these inputs to the host, so tiling needs their elements.
void SpellOutFillsOnHost(Case& test_case, const OpSignature& signature) {
  constexpr int64_t kMaxElementsOnHost = int64_t{1} << 21;
  for (size_t i = 0; i < std::min(signature.inputs.size(), test_case.inputs.size()); ++i) {
    for (Tensor& tensor : test_case.inputs[i].tensors) {
      if (!tensor.fill || !signature.inputs[i].NeedsValue()) continue;
      if (ElementCount(tensor.shape) > kMaxElementsOnHost) {
        Fail("inputs", signature.inputs[i].name,
             fmt::format("tiling reads its contents, so it may have at most {} elements", kMaxElementsOnHost));
      }
      SpellOutFill(tensor);
    }
  }
}

void RequireKnownOutputs(const Case& test_case, const OpSignature& signature) {
  if (!signature.has_op_def && test_case.outputs.empty()) {
    throw InputError("outputs: the operator has no OpDef, so the case must list its outputs");
  }
  if (signature.has_infer_shape) return;
  for (const Port& port : test_case.outputs) {
    if (std::ranges::any_of(port.tensors, &Tensor::infer_shape)) {
      Fail("outputs", port.name, "the operator has no InferShape, so the case must give this output's shape");
    }
  }
}

}  // namespace

Case Bind(Case test_case, const OpSignature& signature) {
  test_case.attrs = BindAttributes(std::move(test_case.attrs), signature);
  if (signature.has_op_def) {
    const bool outputs_given = !test_case.outputs.empty();
    test_case.inputs = InIrOrder(std::move(test_case.inputs), signature.inputs, "input");
    test_case.outputs = InIrOrder(std::move(test_case.outputs), signature.outputs, "output");
    for (size_t i = 0; i < signature.inputs.size(); ++i) {
      if (signature.inputs[i].presence == Presence::kRequired && test_case.inputs[i].tensors.empty()) {
        Fail("inputs", signature.inputs[i].name, "is required, but missing");
      }
    }
    AddOutputPlaceholders(test_case, signature, outputs_given);
  } else if (test_case.outputs.empty() && signature.has_infer_shape) {
    test_case.outputs.push_back({.tensors = {Tensor{.infer_shape = true}}});
  }
  RequireKnownOutputs(test_case, signature);
  FillInputFormats(test_case, signature);
  SpellOutFillsOnHost(test_case, signature);
  return test_case;
}

}  // namespace tilecheck
