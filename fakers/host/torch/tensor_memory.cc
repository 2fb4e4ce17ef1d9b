// The members of at::Tensor that allocate, copy or read its elements.
#include <algorithm>
#include <cstring>

#include "fakers/host/direct/direct_call.h"
#include "fakers/host/torch/tensor_impl.h"

namespace tilecheck::direct {
namespace {

constexpr std::pair<DataType, at::ScalarType> kSameTypes[] = {{DataType::kUint8, at::kByte},
                                                              {DataType::kInt8, at::kChar},
                                                              {DataType::kInt16, at::kShort},
                                                              {DataType::kInt32, at::kInt},
                                                              {DataType::kInt64, at::kLong},
                                                              {DataType::kFloat16, at::kHalf},
                                                              {DataType::kFloat32, at::kFloat},
                                                              {DataType::kFloat64, at::kDouble},
                                                              {DataType::kBool, at::kBool},
                                                              {DataType::kUint16, at::kUInt16},
                                                              {DataType::kUint32, at::kUInt32},
                                                              {DataType::kUint64, at::kUInt64},
                                                              {DataType::kBfloat16, at::kBFloat16},
                                                              {DataType::kFloat8E5m2, at::kFloat8_e5m2},
                                                              {DataType::kFloat8E4m3fn, at::kFloat8_e4m3fn}};

// A fill of more is data, which steers no kernel.
constexpr size_t kMaxRememberedFillBytes = 1 << 16;

/// Calls `visit` with the number of each element, and with its place in bytes from the tensor's first.
template <class Visit>
void ForEachElement(const at::Tensor& tensor, const Visit& visit) {
  const auto count = static_cast<size_t>(tensor.numel());
  const bool is_contiguous = tensor.is_contiguous();
  for (size_t number = 0; number < count; ++number) {
    auto place = static_cast<int64_t>(is_contiguous ? number : 0);
    for (int64_t axis = is_contiguous ? -1 : tensor.dim() - 1, rest = static_cast<int64_t>(number); axis >= 0; --axis) {
      place += rest % tensor.size(axis) * tensor.stride(axis);
      rest /= tensor.size(axis);
    }
    visit(number, place * tensor.element_size());
  }
}

/// The elements one after the other, as `type`. It does not return if they are on the device and not known.
Bytes ElementsOf(const at::Tensor& tensor, at::ScalarType type) {
  Bytes elements(tensor.nbytes());
  const auto* first = static_cast<const uint8_t*>(tensor.data_ptr());
  const DevicePlace place = FindOnDevice(first);
  const auto read = [&](int64_t offset, std::span<uint8_t> into) {
    if (!place.allocation) {
      std::memcpy(into.data(), first + offset, into.size());
    } else if (!place.allocation->Read(static_cast<uint64_t>(place.offset + offset), into)) {
      StopAtUnknownContents(*place.allocation);
    }
  };
  if (!tensor.is_contiguous()) {
    ForEachElement(tensor, [&](size_t number, int64_t offset) {
      read(offset, std::span(elements).subspan(number * tensor.itemsize(), tensor.itemsize()));
    });
  } else if (!elements.empty()) {
    read(0, elements);
  }
  if (type == tensor.scalar_type()) return elements;
  const DataType from = DataTypeOf(tensor.scalar_type());
  const DataType to = DataTypeOf(type);
  if (!HasNumericElements(from) || !HasNumericElements(to)) probe::Unsupported("converting an 8-bit float on the host");
  const auto count = static_cast<size_t>(tensor.numel());
  Bytes converted(count * at::elementSize(type));
  for (size_t i = 0; i < count; ++i) StoreElement(converted, to, i, LoadElement(elements, from, i));
  return converted;
}

void ForgetElements(const at::Tensor& tensor, const DevicePlace& place) {
  if (!tensor.is_contiguous()) return place.allocation->Forget(0, place.allocation->facts.bytes);
  place.allocation->Forget(static_cast<uint64_t>(place.offset), tensor.nbytes());
}

void SetElements(const at::Tensor& tensor, const Bytes& elements) {
  auto* first = static_cast<uint8_t*>(tensor.data_ptr());
  const DevicePlace place = FindOnDevice(first);
  if (!place.allocation) {
    ForEachElement(tensor, [&](size_t number, int64_t offset) {
      std::memcpy(first + offset, &elements[number * tensor.itemsize()], tensor.itemsize());
    });
  } else if (tensor.is_contiguous()) {
    RequireInside(place, elements.size());
    place.allocation->Write(static_cast<uint64_t>(place.offset), elements);
  } else {
    ForgetElements(tensor, place);
  }
}

at::TensorImpl ContiguousImpl(at::IntArrayRef shape, at::ScalarType type) {
  const std::optional<int64_t> bytes = ByteSize({.shape = shape.vec(), .dtype = DataTypeOf(type)});
  if (!bytes) throw at::Error(at::str("no tensor can have the shape ", shape));
  return {.sizes = shape.vec(),
          .strides = ContiguousStrides(shape.vec()),
          .type = type,
          .bytes = static_cast<size_t>(*bytes)};
}

}  // namespace

std::optional<at::ScalarType> ScalarTypeOf(DataType type) {
  const auto* found = std::ranges::find(kSameTypes, type, &std::pair<DataType, at::ScalarType>::first);
  return found != std::end(kSameTypes) ? std::optional(found->second) : std::nullopt;
}

DataType DataTypeOf(at::ScalarType type) {
  const auto* found = std::ranges::find(kSameTypes, type, &std::pair<DataType, at::ScalarType>::second);
  return found != std::end(kSameTypes) ? found->first : DataType::kUndefined;
}

}  // namespace tilecheck::direct

namespace at {

namespace direct = tilecheck::direct;

Tensor empty(IntArrayRef shape, TensorOptions options, optional<MemoryFormat>) {
  auto impl = std::make_shared<TensorImpl>(direct::ContiguousImpl(shape, options.dtype().toScalarType()));
  impl->is_on_cpu = options.device().is_cpu();
  if (impl->is_on_cpu) {
    auto memory = std::make_shared<tilecheck::Bytes>(impl->bytes);
    impl->start = memory->data();
    impl->owner = std::move(memory);
    return Tensor(std::move(impl));
  }
  auto allocation = direct::AllocateOnDevice(impl->bytes);
  if (!allocation) throw Error("the NPU is out of memory");
  allocation->facts.element_bits = static_cast<uint32_t>(8 * options.dtype().itemsize());
  impl->start = static_cast<uint8_t*>(allocation->Address());
  impl->owner = std::move(allocation);
  return Tensor(std::move(impl));
}

Tensor from_blob(void* data, IntArrayRef shape, TensorOptions options) {
  auto impl = std::make_shared<TensorImpl>(direct::ContiguousImpl(shape, options.dtype().toScalarType()));
  impl->start = static_cast<uint8_t*>(data);
  impl->is_on_cpu = options.device().is_cpu();
  return Tensor(std::move(impl));
}

ScalarType Tensor::scalar_type() const { return defined() ? impl_->type : ScalarType::Undefined; }
Device Tensor::device() const { return Impl().is_on_cpu ? kCPU : kPrivateUse1; }
void* Tensor::data_ptr() const { return Impl().start + impl_->offset * element_size(); }
Tensor::Storage Tensor::storage() const { return {Impl().start, impl_->bytes}; }
Tensor Tensor::new_empty(IntArrayRef shape, TensorOptions wanted) const { return empty(shape, wanted.Over(options())); }

void Tensor::RequireType(ScalarType type) const {
  if (type != scalar_type()) throw Error(str("expected the dtype ", type, ", but found ", scalar_type()));
}

Tensor Tensor::to(TensorOptions wanted, bool /*non_blocking*/, bool copy) const {
  wanted = wanted.Over(options());
  if (!copy && wanted.dtype() == dtype() && wanted.device() == device()) return *this;
  return empty(sizes(), wanted).copy_(*this);
}

Tensor& Tensor::copy_(const Tensor& source, bool /*non_blocking*/) const {
  if (source.numel() != numel()) tilecheck::probe::Unsupported("at::Tensor::copy_ that broadcasts");
  const direct::DevicePlace target = direct::FindOnDevice(data_ptr());
  if (target.allocation && direct::FindOnDevice(source.data_ptr()).allocation) {
    direct::ForgetElements(*this, target);
  } else {
    direct::SetElements(*this, direct::ElementsOf(source, scalar_type()));
  }
  return const_cast<Tensor&>(*this);
}

Tensor& Tensor::fill_(const Scalar& value) const {
  const direct::DevicePlace place = direct::FindOnDevice(data_ptr());
  if (place.allocation && !value.toBool() && nbytes() == place.allocation->facts.bytes) {
    place.allocation->Zero();
  } else if (place.allocation && nbytes() > direct::kMaxRememberedFillBytes) {
    direct::ForgetElements(*this, place);
  } else {
    const tilecheck::DataType type = direct::DataTypeOf(scalar_type());
    if (!HasNumericElements(type)) tilecheck::probe::Unsupported("filling a tensor of 8-bit floats");
    const auto number =
        value.isFloatingPoint() ? tilecheck::Number(value.toDouble()) : tilecheck::Number(value.toLong());
    tilecheck::Bytes elements(nbytes());
    for (size_t i = 0; i < elements.size() / itemsize(); ++i) StoreElement(elements, type, i, number);
    direct::SetElements(*this, elements);
  }
  return const_cast<Tensor&>(*this);
}

Scalar Tensor::item() const {
  if (numel() != 1) throw Error(str("a tensor of ", numel(), " elements is no scalar"));
  const ScalarType wide = is_floating_point() ? kDouble : kLong;
  const tilecheck::Number number = LoadElement(direct::ElementsOf(*this, wide), direct::DataTypeOf(wide), 0);
  return is_floating_point() ? Scalar(tilecheck::ToDouble(number)) : Scalar(tilecheck::ToInteger(number));
}

}  // namespace at
