#include "fakers/host/log/op_names.h"

#include <unistd.h>

#include "fakers/host/graph/type_utils.h"

namespace Ops::Base {

std::string ToString(ge::DataType type) { return ge::TypeUtils::DataTypeToSerialString(type); }
std::string ToString(ge::Format format) { return ge::TypeUtils::FormatToSerialString(format); }

std::string ToString(const gert::Shape& shape) {
  std::string text = "[";
  for (size_t i = 0; i < shape.GetDimNum(); ++i)
    text.append(i == 0 ? "" : ", ").append(std::to_string(shape.GetDim(i)));
  return text + "]";
}

std::string ToString(const std::vector<const gert::Shape*>& shapes) {
  std::string text = "[";
  for (const gert::Shape* shape : shapes) text.append(text.size() == 1 ? "" : ", ").append(ToString(*shape));
  return text + "]";
}

uint64_t GetTid() { return static_cast<uint64_t>(gettid()); }

}  // namespace Ops::Base
