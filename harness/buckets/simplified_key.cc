#include "harness/buckets/simplified_key.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "harness/model/enum_names.h"

namespace tilecheck {
namespace {

std::string PortsPart(const std::vector<Port>& ports, const std::vector<PortSpec>& specs, KeyMode mode) {
  const bool compatible = mode == KeyMode::kCompatible;
  std::string part;
  for (size_t i = 0; i < ports.size(); ++i) {
    const std::vector<Tensor>& tensors = ports[i].tensors;
    const bool optional = i < specs.size() && specs[i].presence == Presence::kOptional;
    if (!compatible && (optional || tensors.empty())) continue;
    if (tensors.empty()) {
      part += "/,";
      continue;
    }
    part += fmt::format("/{},{}", static_cast<int>(tensors[0].dtype), static_cast<int>(tensors[0].format));
    if (compatible && ports[i].is_list) part += fmt::format(",{}", tensors.size());
  }
  return part;
}

// An attribute of any other type leaves its place empty.
std::string AttributesPart(const Case& bound_case, const OpSignature& signature) {
  std::vector<std::string> values;
  for (const Attribute& attr : bound_case.attrs) {
    if (const AttrSpec* spec = FindNamed(signature.attrs, attr.name); spec != nullptr && spec->is_private) continue;
    std::string& value = values.emplace_back();
    if (const auto* text = std::get_if<std::string>(&attr.value)) value = *text;
    if (const auto* flag = std::get_if<bool>(&attr.value)) value = *flag ? "1" : "0";
  }
  return values.empty() ? "" : fmt::format("/{}", fmt::join(values, ","));
}

}  // namespace

std::string SimplifiedKey(const Case& bound_case, const OpSignature& signature, KeyMode mode, ImplMode impl_mode) {
  const std::string start =
      fmt::format("{}/d={},p={}", signature.type, bound_case.deterministic, static_cast<int>(impl_mode));
  if (mode == KeyMode::kCustom) return start + "/";
  return fmt::format("{}{}{}{}", start, PortsPart(bound_case.inputs, signature.inputs, mode),
                     PortsPart(bound_case.outputs, signature.outputs, mode),
                     mode == KeyMode::kCompatible ? AttributesPart(bound_case, signature) : "");
}

KeyMode ParseKeyMode(std::string_view name) {
  static constexpr std::string_view kNames[] = {"simple", "compatible", "custom"};
  return ParseEnum<KeyMode>("key mode", name, kNames);
}

}  // namespace tilecheck
