#include "fakers/host/operator/graph_tensor.h"

#include <algorithm>

#include "harness/model/tensor.h"

namespace ge {

size_t Shape::GetDimNum() const { return std::ranges::count(dims_, UNKNOWN_DIM_NUM) != 0 ? 0 : dims_.size(); }

graphStatus Shape::SetDim(size_t index, int64_t dim) {
  if (index >= dims_.size()) return GRAPH_FAILED;
  dims_[index] = dim;
  return GRAPH_SUCCESS;
}

int64_t Shape::GetShapeSize() const {
  if (std::ranges::any_of(dims_, [](int64_t dim) { return dim < 0; })) return UNKNOWN_DIM;
  return dims_.empty() ? 0 : tilecheck::ElementCount(dims_).value_or(0);
}

void TensorDesc::Update(const Shape& shape, Format format, DataType type) {
  shape_ = shape;
  format_ = format;
  type_ = type;
}

graphStatus TensorDesc::SetUnknownDimNumShape() {
  shape_ = Shape(UNKNOWN_RANK);
  return GRAPH_SUCCESS;
}

graphStatus TensorDesc::SetShapeRange(const ShapeRange& range) {
  range_ = range;
  return GRAPH_SUCCESS;
}

graphStatus TensorDesc::GetShapeRange(ShapeRange& range) const {
  range = range_;
  return GRAPH_SUCCESS;
}

graphStatus TensorDesc::GetName(AscendString& name) const {
  name = name_.c_str();
  return GRAPH_SUCCESS;
}

struct Tensor::Contents {
  TensorDesc desc;
  std::vector<uint8_t> data;
};

Tensor::Tensor() : Tensor(TensorDesc()) {}
Tensor::Tensor(const TensorDesc& desc) : Tensor(desc, {}) {}
Tensor::Tensor(const TensorDesc& desc, const uint8_t* data, size_t size) : Tensor(desc) { SetData(data, size); }
Tensor::Tensor(const TensorDesc& desc, const std::vector<uint8_t>& data)
    : contents_(std::make_shared<Contents>(Contents{desc, data})) {}

Tensor Tensor::Clone() const { return {contents_->desc, contents_->data}; }
TensorDesc Tensor::GetTensorDesc() const { return contents_->desc; }
const uint8_t* Tensor::GetData() const { return contents_->data.data(); }
uint8_t* Tensor::GetData() { return contents_->data.data(); }
size_t Tensor::GetSize() const { return contents_->data.size(); }

graphStatus Tensor::SetTensorDesc(const TensorDesc& desc) {
  contents_->desc = desc;
  return GRAPH_SUCCESS;
}

graphStatus Tensor::SetData(const std::vector<uint8_t>& data) { return SetData(data.data(), data.size()); }

graphStatus Tensor::SetData(const uint8_t* data, size_t size) {
  if (data == nullptr && size != 0) return GRAPH_FAILED;
  contents_->data = std::vector<uint8_t>(data, data + size);
  return GRAPH_SUCCESS;
}

}  // namespace ge
