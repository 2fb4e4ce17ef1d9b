#include "harness/files/case_json.h"

#include <fmt/format.h>

#include "harness/files/tensor_json.h"

namespace tilecheck {
namespace {

std::vector<Port> PortsFromJson(const JsonNode& node, Direction direction) {
  size_t count = 0;
  for (const Json& entry : node.Value()) count += entry.is_array() ? entry.size() : 1;
  if (count > kMaxTensorsPerCase) node.Fail(fmt::format("has more than the limit of {} tensors", kMaxTensorsPerCase));
  if (node.Value().contains("")) node.Fail("a tensor's name is empty");
  std::vector<Port> ports;
  for (const JsonNode& entry : node.Value().is_array() ? node.Items() : node.Members()) {
    Port& port = ports.emplace_back(Port{.name = entry.Key(), .is_list = entry.Value().is_array()});
    if (entry.Value().is_null()) continue;
    for (const JsonNode& tensor : port.is_list ? entry.Items() : std::vector{entry})
      port.tensors.push_back(TensorFromJson(tensor, direction));
  }
  return ports;
}

Json PortToJson(const Port& port) {
  if (!port.is_list) return port.tensors.empty() ? Json() : TensorToJson(port.tensors[0]);
  Json list = Json::array();
  for (const Tensor& tensor : port.tensors) list.push_back(TensorToJson(tensor));
  return list;
}

/// One number is the size of every group.
std::map<std::string, int64_t> GroupSizesFromJson(const JsonNode& node) {
  constexpr int64_t kMaxRanks = 1 << 20;
  if (!node.Value().is_object()) return {{kEveryGroup, node.Integer(1, kMaxRanks)}};
  std::map<std::string, int64_t> sizes;
  for (const JsonNode& group : node.Members()) sizes[group.Key()] = group.Integer(1, kMaxRanks);
  return sizes;
}

std::map<std::string, std::string> EnvironmentFromJson(const JsonNode& node) {
  std::map<std::string, std::string> environment;
  for (const JsonNode& variable : node.Members()) {
    const Json& value = variable.Value();
    environment[variable.Key()] = value.is_number() || value.is_boolean() ? CompactJson(value) : variable.String();
  }
  return environment;
}

}  // namespace

Case CaseFromJson(const JsonNode& node) {
  node.AllowOnly({"name", "comment", "profile", "inputs", "outputs", "attrs", "deterministic", "deterministic_level",
                  "compile_info", "compile_info_key", "tiling_capacity", "mask", "real_call", "generated", "route",
                  "group_size", "environment"});
  Case test_case;
  test_case.name = node.At("name").String();
  if (test_case.name.empty()) node.At("name").Fail("is empty");
  if (const auto profile = node.Find("profile")) test_case.profile = profile->String();
  test_case.inputs = PortsFromJson(node.At("inputs"), Direction::kInput);
  if (const auto outputs = node.Find("outputs")) test_case.outputs = PortsFromJson(*outputs, Direction::kOutput);
  if (const auto attrs = node.Find("attrs")) {
    for (const JsonNode& attr : attrs->Members()) test_case.attrs.push_back({attr.Key(), AttrFromJson(attr)});
  }
  if (const auto flag = node.Find("deterministic")) {
    test_case.deterministic =
        flag->Value().is_boolean() ? int32_t{flag->Bool()} : static_cast<int32_t>(flag->Integer(0, 1));
  }
  if (const auto level = node.Find("deterministic_level"))
    test_case.deterministic_level = static_cast<int32_t>(level->Integer(0, 3));
  if (const auto info = node.Find("compile_info"))
    test_case.compile_info = IsText(info->Value()) ? info->String() : CompactJson(info->Value());
  if (const auto key = node.Find("compile_info_key")) test_case.compile_info_key = key->String();
  if (const auto capacity = node.Find("tiling_capacity"))
    test_case.tiling_capacity = static_cast<uint64_t>(capacity->Integer(1, kMaxTilingCapacity));
  if (const auto mask = node.Find("mask")) test_case.mask = mask->Strings();
  if (const auto real_call = node.Find("real_call")) test_case.real_call = real_call->Bool();
  if (const auto generated = node.Find("generated")) test_case.generated = generated->Bool();
  if (const auto route = node.Find("route")) test_case.route = route->Parsed(ParseRoute);
  if (const auto sizes = node.Find("group_size")) test_case.group_sizes = GroupSizesFromJson(*sizes);
  if (const auto variables = node.Find("environment")) test_case.environment = EnvironmentFromJson(*variables);
  return test_case;
}

Json PortsToJson(const std::vector<Port>& ports) {
  const bool named = ports.empty() || !ports[0].name.empty();
  Json json = named ? Json::object() : Json::array();
  for (const Port& port : ports) {
    if (!named) {
      json.push_back(PortToJson(port));
    } else if (port.is_list || !port.tensors.empty()) {
      json[port.name] = PortToJson(port);
    }
  }
  return json;
}

Json CaseToJson(const Case& test_case) {
  Json json = {{"name", test_case.name}};
  if (!test_case.profile.empty()) json["profile"] = test_case.profile;
  json["inputs"] = PortsToJson(test_case.inputs);
  if (!test_case.outputs.empty()) json["outputs"] = PortsToJson(test_case.outputs);
  for (const Attribute& attr : test_case.attrs) json["attrs"][attr.name] = AttrToJson(attr.value);
  if (test_case.deterministic != 0) json["deterministic"] = true;
  if (test_case.deterministic_level != 0) json["deterministic_level"] = test_case.deterministic_level;
  if (!test_case.compile_info.empty()) json["compile_info"] = ExactText(test_case.compile_info);
  if (!test_case.compile_info_key.empty()) json["compile_info_key"] = ExactText(test_case.compile_info_key);
  if (test_case.tiling_capacity != 0) json["tiling_capacity"] = test_case.tiling_capacity;
  if (!test_case.mask.empty()) json["mask"] = test_case.mask;
  if (test_case.real_call) json["real_call"] = true;
  if (test_case.generated) json["generated"] = true;
  if (test_case.route) json["route"] = ToString(*test_case.route);
  for (const auto& [group, size] : test_case.group_sizes) {
    const bool is_only_size = group == kEveryGroup && test_case.group_sizes.size() == 1;
    (is_only_size ? json["group_size"] : json["group_size"][group]) = size;
  }
  for (const auto& [name, value] : test_case.environment) json["environment"][name] = ExactText(value);
  return json;
}

}  // namespace tilecheck
