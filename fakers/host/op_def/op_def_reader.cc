#include "fakers/host/op_def/op_def_reader.h"

#include <fmt/format.h>

#include <algorithm>

namespace tilecheck {
namespace {

constexpr size_t kMaxColumns = size_t{1} << 20;

Presence PresenceOf(ops::Option option) {
  if (option == ops::DYNAMIC) return Presence::kDynamic;
  return option == ops::REQUIRED ? Presence::kRequired : Presence::kOptional;
}

// The dtypes or the formats of one port, in column c: values[c / period % values.size()].
struct Cycle {
  const std::vector<int32_t>* values;
  size_t period;
};

template <class Enum>
std::vector<Enum> Unroll(Cycle cycle, size_t columns) {
  std::vector<Enum> unrolled(cycle.values->empty() ? 0 : columns);
  for (size_t c = 0; c < unrolled.size(); ++c) {
    unrolled[c] = static_cast<Enum>((*cycle.values)[c / cycle.period % cycle.values->size()]);
  }
  return unrolled;
}

}  // namespace

void OpDefReader::Override(const std::list<ops::OpParamDef>& overrides, Ports& ports) {
  for (ops::OpParamDef port : overrides) {
    const auto shared = std::ranges::find(ports, port.name_, &ops::OpParamDef::name_);
    if (shared == ports.end()) {
      ports.push_back(port);
      continue;
    }
    for (const auto member : {&ops::OpParamDef::types_, &ops::OpParamDef::formats_}) {
      if ((port.*member).values.empty() && (port.*member).follows.empty()) port.*member = *shared.*member;
    }
    port.value_depend_ |= shared->value_depend_;
    port.initialised_ |= shared->initialised_;
    port.sized_by_kernel_ |= shared->sized_by_kernel_;
    *shared = port;
  }
}

std::vector<PortSpec> OpDefReader::Specs(Ports ports) {
  for (ops::OpParamDef& port : ports) {
    const bool on_host = port.value_depend_ || port.scalar_ || port.scalar_list_;
    if (on_host || (port.formats_.values.empty() && port.formats_.follows.empty()))
      port.formats_ = {{ge::FORMAT_ND}, true, ""};
  }

  // Independent lists count like the digits of a number, the last fastest. The parallel lists together are its top
  // digit.
  std::map<const Choices*, size_t> periods;
  size_t combinations = 1;
  size_t parallel_length = 0;
  bool aligned = true;
  for (auto port = ports.rbegin(); port != ports.rend(); ++port) {
    for (const Choices* choices : {&port->formats_, &port->types_}) {
      const size_t length = choices->values.size();
      if (length == 0 || !choices->follows.empty()) continue;
      if (choices->independent) {
        periods[choices] = combinations;
        combinations = std::min(combinations * length, kMaxColumns + 1);
      } else {
        aligned &= parallel_length == 0 || parallel_length == length;
        parallel_length = length;
      }
    }
  }
  const size_t all = combinations * std::max<size_t>(parallel_length, 1);
  const size_t columns = aligned && all <= kMaxColumns ? all : 0;

  const auto cycle_of = [&](const ops::OpParamDef& port, Choices ops::OpParamDef::* member) {
    const Choices* choices = &(port.*member);
    for (size_t hops = 0; hops < ports.size() && !choices->follows.empty(); ++hops) {
      const auto leader = std::ranges::find(ports, choices->follows, &ops::OpParamDef::name_);
      if (leader != ports.end()) choices = &(*leader.*member);
    }
    const auto period = periods.find(choices);
    return Cycle{&choices->values, period != periods.end() ? period->second : combinations};
  };
  std::vector<PortSpec> specs;
  for (const ops::OpParamDef& port : ports) {
    specs.push_back({.name = port.name_,
                     .presence = PresenceOf(port.presence_),
                     .dtypes = Unroll<DataType>(cycle_of(port, &ops::OpParamDef::types_), columns),
                     .formats = Unroll<Format>(cycle_of(port, &ops::OpParamDef::formats_), columns),
                     .value_depend = port.value_depend_,
                     .scalar = port.scalar_,
                     .initialised = port.initialised_,
                     .sized_by_kernel = port.sized_by_kernel_});
  }
  return specs;
}

OpSignature OpDefReader::Signature(const ops::OpDef& definition, const std::string& family) {
  OpSignature signature{.type = definition.type_, .has_op_def = true};
  Ports inputs(definition.inputs_.begin(), definition.inputs_.end());
  Ports outputs(definition.outputs_.begin(), definition.outputs_.end());
  for (const auto& [chip, config] : definition.ai_core_.configs_) {
    signature.chips.push_back(chip);
    if (chip != family) continue;
    Override(config.inputs_, inputs);
    Override(config.outputs_, outputs);
    signature.kernel_file = config.kernel_file_;
  }

  const auto input_count = std::ssize(inputs);
  inputs.insert(inputs.end(), outputs.begin(), outputs.end());
  const std::vector<PortSpec> specs = Specs(std::move(inputs));
  signature.inputs.assign(specs.begin(), specs.begin() + input_count);
  signature.outputs.assign(specs.begin() + input_count, specs.end());

  for (const ops::OpAttrDef& attr : definition.attrs_) {
    AttrSpec& spec = signature.attrs.emplace_back(*attr.spec_);
    if (!attr.required_ && !spec.default_value) spec.default_value = ZeroOf(*spec.type);
  }
  return signature;
}

void OpDefReader::AddFunctions(const ops::OpDef& definition, Registration& registration) {
  auto& functions = registration.functions;
  if (functions.infer_shape == nullptr) functions.infer_shape = definition.infer_shape_;
  if (functions.infer_shape_range == nullptr) functions.infer_shape_range = definition.infer_shape_range_;
  if (functions.infer_datatype == nullptr) functions.infer_datatype = definition.infer_data_type_;

  const ops::OpAICoreDef& core = definition.ai_core_;
  if (functions.tiling != nullptr || core.tiling_ == nullptr) return;
  struct NoCompileInfo {};
  gert::OpImplRegisterV2 registrar(definition.type_.c_str());
  registrar.Tiling(core.tiling_);
  if (functions.tiling_parse == nullptr) {
    registrar.TilingParse<NoCompileInfo>(+[](gert::KernelContext*) { return ge::GRAPH_SUCCESS; });
  }
  registration.tiling_location = fmt::format("{}:{}", core.tiling_file_, core.tiling_line_);
  registration.tiling_from_op_def = true;
}

void OpDefReader::AddChip(ops::OpDef& definition, const std::string& chip, const ops::OpAICoreConfig& config) {
  auto& configs = definition.ai_core_.configs_;
  if (std::ranges::none_of(configs, [&](const auto& entry) { return entry.first == chip; }))
    configs.emplace_back(chip, config);
}

}  // namespace tilecheck
