#include "fakers/host/context/tensor_conversion.h"

#include <algorithm>

namespace tilecheck {
namespace {

void WriteDims(const Dims& dims, gert::Shape& shape) {
  shape.SetDimNum(std::min(dims.size(), kMaxRank));
  std::copy_n(dims.begin(), shape.GetDimNum(), &shape[0]);
}

template <class Description>
void WriteTypes(const Tensor& tensor, Description& out) {
  out.SetDataType(static_cast<ge::DataType>(tensor.dtype));
  out.SetStorageFormat(static_cast<ge::Format>(tensor.format));
  out.SetOriginFormat(static_cast<ge::Format>(tensor.OriginFormat()));
  if (!tensor.expand_dims.empty()) out.SetExpandDimsType(gert::ExpandDimsType(tensor.expand_dims.c_str()));
}

}  // namespace

void Describe(const Tensor& tensor, gert::TensorBase& out) {
  WriteDims(tensor.shape, out.MutableStorageShape());
  WriteDims(tensor.OriginShape(), out.MutableOriginShape());
  WriteTypes(tensor, out);
}

void Describe(const Tensor& tensor, gert::CompileTimeTensorDesc& out) {
  WriteTypes(tensor, out);
  out.SetExist(!tensor.is_null);
}

void ReadDims(const gert::Shape& shape, Dims& dims) {
  dims.resize(std::min(shape.GetDimNum(), kMaxRank));
  for (size_t i = 0; i < dims.size(); ++i) dims[i] = shape[i];
}

}  // namespace tilecheck
