// The members of at::Tensor that only concern its shape.
#include <algorithm>

#include "fakers/host/torch/tensor_impl.h"

namespace tilecheck::direct {

Dims ContiguousStrides(const Dims& sizes) {
  Dims strides(sizes.size(), 1);
  for (size_t i = sizes.size(); i > 1; --i) {
    // Only an empty tensor can have sizes whose product overflows, and its strides are never followed.
    if (__builtin_mul_overflow(strides[i - 1], std::max<int64_t>(sizes[i - 1], 1), &strides[i - 2])) strides[i - 2] = 0;
  }
  return strides;
}

}  // namespace tilecheck::direct

namespace at {
namespace {

using tilecheck::Dims;

size_t AxisAmong(int64_t axis, int64_t rank) {
  if (axis < -rank || axis >= rank)
    throw Error(str("dimension ", axis, " is out of range for a tensor of rank ", rank));
  return static_cast<size_t>(axis < 0 ? axis + rank : axis);
}

Tensor TensorOf(TensorImpl impl) { return Tensor(std::make_shared<TensorImpl>(std::move(impl))); }

/// One size may be -1, and then takes what the others leave.
Dims CompleteShape(IntArrayRef wanted, int64_t count) {
  Dims shape = wanted.vec();
  if (const auto open = std::ranges::find(shape, -1); open != shape.end()) {
    *open = 1;
    const int64_t others = tilecheck::ElementCount(shape).value_or(0);
    *open = others == 0 ? -1 : count / others;
  }
  if (tilecheck::ElementCount(shape) != count)
    throw Error(str("the shape ", wanted, " is invalid for ", count, " elements"));
  return shape;
}

}  // namespace

const TensorImpl& Tensor::Impl() const {
  if (!impl_) throw Error("the tensor is undefined");
  return *impl_;
}

IntArrayRef Tensor::sizes() const {
  static const Dims kOfUndefined = {0};
  return defined() ? impl_->sizes : kOfUndefined;
}

IntArrayRef Tensor::strides() const { return Impl().strides; }
int64_t Tensor::size(int64_t axis) const { return sizes()[AxisAmong(axis, dim())]; }
int64_t Tensor::stride(int64_t axis) const { return strides()[AxisAmong(axis, dim())]; }
int64_t Tensor::numel() const { return defined() ? tilecheck::ElementCount(impl_->sizes).value_or(0) : 0; }
int64_t Tensor::storage_offset() const { return Impl().offset; }

bool Tensor::is_contiguous(MemoryFormat) const {
  const Dims usual = tilecheck::direct::ContiguousStrides(Impl().sizes);
  for (size_t i = 0; i < usual.size(); ++i) {
    if (impl_->sizes[i] != 1 && impl_->strides[i] != usual[i]) return numel() == 0;
  }
  return true;
}

Tensor Tensor::view(IntArrayRef shape) const {
  if (!is_contiguous()) tilecheck::probe::Unsupported("at::Tensor::view of a tensor that is not contiguous");
  TensorImpl result = Impl();
  result.sizes = CompleteShape(shape, numel());
  result.strides = tilecheck::direct::ContiguousStrides(result.sizes);
  return TensorOf(std::move(result));
}

Tensor Tensor::reshape(IntArrayRef shape) const { return contiguous().view(shape); }

Tensor Tensor::view(ScalarType type) const {
  TensorImpl result = Impl();
  result.type = type;
  const auto new_size = static_cast<int64_t>(elementSize(type));
  if (new_size == element_size()) return TensorOf(std::move(result));
  const auto rescale = [&](int64_t& count) {
    if (count * element_size() % new_size != 0) throw Error(str("the tensor cannot be viewed as ", type));
    count = count * element_size() / new_size;
  };
  if (dim() == 0 || stride(-1) != 1) throw Error(str("the tensor cannot be viewed as ", type));
  rescale(result.sizes.back());
  rescale(result.offset);
  std::for_each(result.strides.begin(), result.strides.end() - 1, rescale);
  return TensorOf(std::move(result));
}

Tensor Tensor::unsqueeze(int64_t axis) const {
  TensorImpl result = Impl();
  const auto at = static_cast<int64_t>(AxisAmong(axis, dim() + 1));
  result.strides.insert(result.strides.begin() + at, at < dim() ? size(at) * stride(at) : 1);
  result.sizes.insert(result.sizes.begin() + at, 1);
  return TensorOf(std::move(result));
}

Tensor Tensor::squeeze(int64_t axis) const { return dim() > 0 && size(axis) == 1 ? select(axis, 0) : *this; }

Tensor Tensor::transpose(int64_t first, int64_t second) const {
  Dims order = irange(dim());
  std::swap(order[AxisAmong(first, dim())], order[AxisAmong(second, dim())]);
  return permute(order);
}

Tensor Tensor::permute(IntArrayRef order) const {
  TensorImpl result = Impl();
  std::vector<size_t> axes;
  for (const int64_t axis : order) axes.push_back(AxisAmong(axis, dim()));
  if (!std::ranges::is_permutation(axes, irange(result.sizes.size())))
    throw Error(str(order, " is no order of the dimensions"));
  for (size_t i = 0; i < axes.size(); ++i) {
    result.sizes[i] = impl_->sizes[axes[i]];
    result.strides[i] = impl_->strides[axes[i]];
  }
  return TensorOf(std::move(result));
}

Tensor Tensor::narrow(int64_t axis, int64_t start, int64_t length) const {
  if (start < 0) start += size(axis);
  if (start < 0 || length < 0 || start > size(axis) - length) {
    throw Error(str(length, " elements from ", start, " exceed a dimension of size ", size(axis)));
  }
  TensorImpl result = Impl();
  result.offset += start * stride(axis);
  result.sizes[AxisAmong(axis, dim())] = length;
  return TensorOf(std::move(result));
}

Tensor Tensor::slice(int64_t axis, optional<int64_t> start, optional<int64_t> end) const {
  const auto clamped = [&](int64_t index) {
    return std::clamp<int64_t>(index < 0 ? index + size(axis) : index, 0, size(axis));
  };
  const int64_t first = clamped(start.value_or(0));
  return narrow(axis, first, std::max<int64_t>(clamped(end.value_or(INT64_MAX)) - first, 0));
}

Tensor Tensor::select(int64_t axis, int64_t index) const {
  TensorImpl result = narrow(axis, index, 1).Impl();
  const auto at = static_cast<int64_t>(AxisAmong(axis, dim()));
  result.sizes.erase(result.sizes.begin() + at);
  result.strides.erase(result.strides.begin() + at);
  return TensorOf(std::move(result));
}

}  // namespace at
