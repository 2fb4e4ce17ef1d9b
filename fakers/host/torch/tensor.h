// `at::Tensor`, for code that prepares a launch. A tensor on the NPU has a shape, a dtype and an address, and no
// elements; one on the CPU has real memory. What would compute is not declared, so its use is a compile error.
#pragma once

#include <memory>

#include "fakers/host/torch/c10.h"

// NOLINTBEGIN(readability-identifier-naming): the names are PyTorch's

namespace at {

using namespace c10;  // As in PyTorch.

struct TensorImpl;

/// Whatever PyTorch would refuse throws c10::Error.
class Tensor {
 public:
  Tensor() = default;
  explicit Tensor(std::shared_ptr<TensorImpl> impl) : impl_(std::move(impl)) {}
  const TensorImpl& Impl() const;

  bool defined() const { return impl_ != nullptr; }
  IntArrayRef sizes() const;
  IntArrayRef strides() const;
  int64_t dim() const { return static_cast<int64_t>(sizes().size()); }
  int64_t ndimension() const { return dim(); }
  int64_t size(int64_t axis) const;
  int64_t stride(int64_t axis) const;
  int64_t numel() const;
  int64_t storage_offset() const;
  bool is_contiguous(MemoryFormat = MemoryFormat::Contiguous) const;

  ScalarType scalar_type() const;
  TypeMeta dtype() const { return scalar_type(); }
  int64_t element_size() const { return static_cast<int64_t>(itemsize()); }
  size_t itemsize() const { return elementSize(scalar_type()); }
  size_t nbytes() const { return static_cast<size_t>(numel()) * itemsize(); }
  bool is_floating_point() const { return isFloatingType(scalar_type()); }

  Device device() const;
  bool is_cpu() const { return device().is_cpu(); }
  bool is_privateuseone() const { return device().is_privateuseone(); }
  DeviceIndex get_device() const { return device().index(); }
  TensorOptions options() const { return TensorOptions(dtype()).device(device()); }

  void* data_ptr() const;
  void* mutable_data_ptr() const { return data_ptr(); }
  const void* const_data_ptr() const { return data_ptr(); }
  template <class T>
  T* data_ptr() const {
    RequireType(CppTypeToScalarType<std::remove_const_t<T>>::value);
    return static_cast<T*>(data_ptr());
  }
  template <class T>
  T* mutable_data_ptr() const {
    return data_ptr<T>();
  }
  template <class T>
  const T* const_data_ptr() const {
    return data_ptr<T>();
  }

  struct Storage {
    void* start;
    size_t bytes;

    const void* data() const { return start; }
    void* mutable_data() const { return start; }
    size_t nbytes() const { return bytes; }
  };
  Storage storage() const;

  // These share the tensor's memory.
  Tensor view(IntArrayRef shape) const;
  Tensor view(ScalarType type) const;
  Tensor view_as(const Tensor& other) const { return view(other.sizes()); }
  Tensor unsqueeze(int64_t axis) const;
  Tensor squeeze(int64_t axis) const;
  Tensor transpose(int64_t first, int64_t second) const;
  Tensor t() const { return transpose(0, -1); }
  Tensor permute(IntArrayRef order) const;
  Tensor narrow(int64_t axis, int64_t start, int64_t length) const;
  Tensor slice(int64_t axis = 0, optional<int64_t> start = nullopt, optional<int64_t> end = nullopt) const;
  Tensor select(int64_t axis, int64_t index) const;
  Tensor operator[](int64_t index) const { return select(0, index); }
  Tensor detach() const { return *this; }
  Tensor pin_memory() const { return *this; }

  // These copy where they must.
  Tensor contiguous(MemoryFormat = MemoryFormat::Contiguous) const { return is_contiguous() ? *this : clone(); }
  Tensor reshape(IntArrayRef shape) const;
  Tensor flatten() const { return reshape({numel()}); }
  Tensor clone(MemoryFormat = MemoryFormat::Preserve) const { return to(options(), false, true); }
  Tensor to(TensorOptions wanted, bool non_blocking = false, bool copy = false) const;
  Tensor to(Device device, ScalarType type, bool non_blocking = false, bool copy = false) const {
    return to(TensorOptions(type).device(device), non_blocking, copy);
  }
  Tensor toType(ScalarType type) const { return to(type); }
  Tensor cpu() const { return to(kCPU); }

  Tensor new_empty(IntArrayRef shape, TensorOptions wanted = {}) const;
  Tensor new_zeros(IntArrayRef shape, TensorOptions wanted = {}) const { return new_empty(shape, wanted).zero_(); }

  Tensor& copy_(const Tensor& source, bool non_blocking = false) const;
  Tensor& fill_(const Scalar& value) const;
  Tensor& zero_() const { return fill_(0); }

  /// On the NPU, it needs the case to give the input a value.
  Scalar item() const;
  template <class T>
  T item() const {
    return item().to<T>();
  }

 private:
  void RequireType(ScalarType type) const;

  std::shared_ptr<TensorImpl> impl_;
};

using TensorList = ArrayRef<Tensor>;

Tensor empty(IntArrayRef shape, TensorOptions options = {}, optional<MemoryFormat> = nullopt);
inline Tensor full(IntArrayRef shape, const Scalar& value, TensorOptions options = {}) {
  return empty(shape, options).fill_(value);
}
inline Tensor zeros(IntArrayRef shape, TensorOptions options = {}) { return full(shape, 0, options); }
inline Tensor ones(IntArrayRef shape, TensorOptions options = {}) { return full(shape, 1, options); }
inline Tensor empty_like(const Tensor& model, TensorOptions options = {}, optional<MemoryFormat> = nullopt) {
  return model.new_empty(model.sizes(), options);
}
inline Tensor full_like(const Tensor& model, const Scalar& value, TensorOptions options = {}) {
  return empty_like(model, options).fill_(value);
}
inline Tensor zeros_like(const Tensor& model, TensorOptions options = {}) { return full_like(model, 0, options); }
inline Tensor ones_like(const Tensor& model, TensorOptions options = {}) { return full_like(model, 1, options); }
inline Tensor scalar_to_tensor(const Scalar& value, Device device = kCPU) {
  return full({}, value, TensorOptions(value.isFloatingPoint() ? kDouble : kLong).device(device));
}

/// The tensor borrows the memory, which may be the device's.
Tensor from_blob(void* data, IntArrayRef shape, TensorOptions options = {});

template <class T>
Tensor tensor(const std::vector<T>& values, TensorOptions options = {}) {
  const Tensor borrowed =
      from_blob(const_cast<T*>(values.data()), {static_cast<int64_t>(values.size())}, CppTypeToScalarType<T>::value);
  return borrowed.to(options, false, true);
}
template <class T>
Tensor tensor(std::initializer_list<T> values, TensorOptions options = {}) {
  return tensor(std::vector<T>(values), options);
}

inline optional<Device> device_of(const Tensor& tensor) { return tensor.device(); }

}  // namespace at

namespace torch {

using namespace at;  // As in PyTorch.

using Dtype = ScalarType;
constexpr Dtype kUInt8 = kByte;
constexpr Dtype kInt8 = kChar;
constexpr Dtype kInt16 = kShort;
constexpr Dtype kInt32 = kInt;
constexpr Dtype kInt64 = kLong;
constexpr Dtype kFloat16 = kHalf;
constexpr Dtype kFloat32 = kFloat;
constexpr Dtype kFloat64 = kDouble;

}  // namespace torch

// NOLINTEND(readability-identifier-naming)
