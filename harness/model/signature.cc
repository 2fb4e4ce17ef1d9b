#include "harness/model/signature.h"

#include <algorithm>

namespace tilecheck {

size_t OpSignature::ColumnCount() const {
  size_t count = 0;
  for (const auto* specs : {&inputs, &outputs}) {
    for (const PortSpec& spec : *specs) count = std::max(count, spec.dtypes.size());
  }
  return count;
}

bool MatchesColumn(const std::vector<PortSpec>& specs, const std::vector<Port>& ports, size_t column) {
  for (size_t i = 0; i < std::min(specs.size(), ports.size()); ++i) {
    if (column >= specs[i].dtypes.size()) continue;
    const Format format = specs[i].formats[column];
    for (const Tensor& tensor : ports[i].tensors) {
      if (tensor.is_null) continue;
      if (tensor.dtype != specs[i].dtypes[column] && tensor.dtype != DataType::kUndefined) return false;
      if (tensor.format == format || tensor.format == Format::kRESERVED) continue;
      if (format != Format::kND || !IsPlainFormat(tensor.format)) return false;
    }
  }
  return true;
}

std::optional<size_t> FindColumn(const OpSignature& signature, const std::vector<Port>& inputs,
                                 const std::vector<Port>& outputs) {
  for (size_t column = 0, count = signature.ColumnCount(); column < count; ++column) {
    if (MatchesColumn(signature.inputs, inputs, column) && MatchesColumn(signature.outputs, outputs, column))
      return column;
  }
  return std::nullopt;
}

std::string DescribeColumn(const OpSignature& signature, size_t column) {
  std::string text;
  for (const auto* specs : {&signature.inputs, &signature.outputs}) {
    for (const PortSpec& spec : *specs) {
      if (column >= spec.dtypes.size()) continue;
      text += (text.empty() ? "" : " ") + spec.name + "=" + ToString(spec.dtypes[column]);
      if (spec.formats[column] != Format::kND) text += "/" + ToString(spec.formats[column]);
    }
  }
  return text;
}

}  // namespace tilecheck
