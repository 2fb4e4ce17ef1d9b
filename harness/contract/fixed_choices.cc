#include "harness/contract/fixed_choices.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace tilecheck::contracts {
namespace {

template <class T>
bool IsAllowed(const std::vector<T>& choices, T value) {
  return choices.empty() || std::ranges::count(choices, value) != 0;
}

bool KeepsRule(const AttributeRule& rule, const AttrValue& value) {
  if (rule.range) {
    const auto* real = std::get_if<float>(&value);
    return real != nullptr && rule.range->first <= *real && *real <= rule.range->second;
  }
  const auto is_same = [&](const AttrValue& choice) { return SameValue(choice, value); };
  return rule.choices.empty() || std::ranges::any_of(rule.choices, is_same);
}

// An OpDef's ND stands for every plain format.
bool ColumnTakes(Format declared, Format format) {
  return declared == format || (declared == Format::kND && IsPlainFormat(format));
}

bool FormAllowsColumn(const Task& task, const Structure& structure, size_t column) {
  for (size_t port = 0; port < task.form.ports.size(); ++port) {
    const PortSpec& spec = SpecOfPort(task.signature, port);
    const PortRule& rule = task.form.ports[port];
    if (structure.tensors[port] == 0 || column >= spec.dtypes.size()) continue;
    if (!IsAllowed(rule.dtypes, spec.dtypes[column]) && !task.Drops(rule.dtype_line)) return false;
    const auto is_taken = [&](Format format) { return ColumnTakes(spec.formats[column], format); };
    if (!rule.formats.empty() && std::ranges::none_of(rule.formats, is_taken) && !task.Drops(rule.format_line)) {
      return false;
    }
  }
  return true;
}

std::optional<size_t> ChooseColumn(const Task& task, const Structure& structure, bool keep) {
  const auto own = keep ? FindColumn(task.signature, task.call.inputs, task.call.outputs) : std::nullopt;
  if (own && FormAllowsColumn(task, structure, *own)) return own;
  std::optional<size_t> chosen;
  size_t allowed = 0;
  for (size_t column = 0, count = std::max<size_t>(task.signature.ColumnCount(), 1); column < count; ++column) {
    if (!FormAllowsColumn(task, structure, column)) continue;
    if (keep && task.goal == Task::Goal::kPlainest) return column;
    if (task.drawing->random.Below(++allowed) == 0) chosen = column;
  }
  return chosen;
}

TensorType TypeInColumn(const Task& task, size_t port, size_t column) {
  const PortSpec& spec = SpecOfPort(task.signature, port);
  const PortRule& rule = task.form.ports[port];
  const std::vector<Tensor>& tensors = TensorsOfPort(task.call, port);
  TensorType type = tensors.empty() ? TensorType{} : TensorType{tensors[0].dtype, tensors[0].format};
  const bool is_declared = column < spec.dtypes.size();
  const Format declared = is_declared ? spec.formats[column] : Format::kND;
  if (is_declared) {
    type.dtype = spec.dtypes[column];
  } else if (type.dtype == DataType::kUndefined || !IsAllowed(rule.dtypes, type.dtype)) {
    type.dtype = rule.dtypes.empty() ? DataType::kFloat32 : task.drawing->random.Pick(rule.dtypes);
  }
  if (type.format != Format::kRESERVED && ColumnTakes(declared, type.format) && IsAllowed(rule.formats, type.format)) {
    return type;
  }
  type.format = declared;
  size_t allowed = 0;
  for (const Format format : rule.formats) {
    if ((!is_declared || ColumnTakes(declared, format)) && task.drawing->random.Below(++allowed) == 0)
      type.format = format;
  }
  return type;
}

}  // namespace

std::optional<Line> BrokenChoice(const Task& task) {
  for (size_t port = 0; port < task.form.ports.size(); ++port) {
    const PortRule& rule = task.form.ports[port];
    for (const Tensor& tensor : TensorsOfPort(task.call, port)) {
      if (tensor.dtype != DataType::kUndefined && !IsAllowed(rule.dtypes, tensor.dtype)) return rule.dtype_line;
      if (tensor.format != Format::kRESERVED && !IsAllowed(rule.formats, tensor.format)) return rule.format_line;
    }
  }
  for (size_t i = 0; i < task.form.attributes.size(); ++i) {
    if (!KeepsRule(task.form.attributes[i], task.call.attrs[i].value)) return task.form.attributes[i].line;
  }
  return std::nullopt;
}

void ChooseAttributes(const Task& task, Case& call) {
  Random& random = task.drawing->random;
  for (size_t i = 0; i < task.form.attributes.size(); ++i) {
    const AttributeRule& rule = task.form.attributes[i];
    AttrValue& value = call.attrs[i].value;
    if (task.goal != Task::Goal::kDraw && KeepsRule(rule, value)) continue;
    if (rule.range) {
      const auto [least, greatest] = *rule.range;
      const float usual = std::clamp(std::get<float>(value), least, greatest);
      const auto or_usual = [&](float end) { return std::abs(end) == std::numeric_limits<float>::max() ? usual : end; };
      value = random.OneOf({usual, usual, or_usual(least), or_usual(greatest)});
    } else if (!rule.choices.empty()) {
      value = random.Pick(rule.choices);
    }
  }
}

bool ChooseTypes(const Task& task, const Structure& structure, bool keep, std::vector<TensorType>& types) {
  const std::optional<size_t> column = ChooseColumn(task, structure, keep);
  types.clear();
  for (size_t port = 0; column && port < task.form.ports.size(); ++port)
    types.push_back(TypeInColumn(task, port, *column));
  return column.has_value();
}

}  // namespace tilecheck::contracts
