#include "fakers/host/context/shape.h"

#include <algorithm>
#include <span>

namespace gert {
namespace {

// SetDimNum accepts any rank. This file is not instrumented, so it must not be the one to run past the dims.
std::span<const int64_t> DimsOf(const Shape& shape) {
  if (shape.IsScalar()) return {};  // Its dim 0 would count as one that the operator read.
  return {&shape[0], std::min(shape.GetDimNum(), Shape::kMaxDimNum)};
}

}  // namespace

Shape::Shape(const std::initializer_list<int64_t>& dims) {
  if (dims.size() > kMaxDimNum) return;
  dim_num_ = dims.size();
  std::ranges::copy(dims, dims_);
}

Shape::Shape(const Shape& other) : dim_num_(other.dim_num_) { std::ranges::copy(DimsOf(other), dims_); }

Shape& Shape::operator=(const Shape& other) {
  if (this == &other) return *this;
  dim_num_ = other.dim_num_;
  std::ranges::copy(DimsOf(other), dims_);
  return *this;
}

bool Shape::operator==(const Shape& other) const {
  return dim_num_ == other.dim_num_ && std::ranges::equal(DimsOf(*this), DimsOf(other));
}

int64_t Shape::GetShapeSize() const {
  int64_t count = 1;
  for (const int64_t dim : DimsOf(*this)) {
    if (ge::MulOverflow(count, dim, count)) return kInvalidDimValue;
  }
  return count;
}

void Shape::SetDim(size_t index, int64_t dim) {
  if (index >= kMaxDimNum) return;
  dims_[index] = dim;
  dim_num_ = std::max(dim_num_, index);
}

Shape& Shape::AppendDim(int64_t dim) {
  if (dim_num_ < kMaxDimNum) dims_[dim_num_++] = dim;
  return *this;
}

bool StorageShape::operator==(const StorageShape& other) const {
  return origin_shape_ == other.origin_shape_ && storage_shape_ == other.storage_shape_;
}

}  // namespace gert
