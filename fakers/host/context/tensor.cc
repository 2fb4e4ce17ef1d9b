#include "fakers/host/context/tensor.h"

#include <utility>

namespace gert {
namespace {

template <class T>
std::unique_ptr<uint8_t[]> WithContents(ge::DataType data_type, size_t bytes, size_t& total_size) {
  if (ge::AddOverflow(bytes, sizeof(T), total_size)) return nullptr;
  std::unique_ptr<uint8_t[]> block(new (std::nothrow) uint8_t[total_size]());
  if (block) (new (block.get()) T({}, {}, data_type))->SetData(TensorData(nullptr, nullptr, bytes, kFollowing));
  return block;
}

}  // namespace

TensorData::TensorData(TensorData&& other) noexcept : TensorData() { *this = std::move(other); }

TensorData& TensorData::operator=(TensorData&& other) noexcept {
  if (this == &other) return *this;
  Free();
  size_ = other.size_;
  placement_ = other.placement_;
  addr_ = other.Release(manager_);
  return *this;
}

TensorData::~TensorData() { Free(); }

TensorAddress TensorData::GetAddr() const {
  if (manager_ == nullptr || addr_ == nullptr) return addr_;
  TensorAddress address = nullptr;
  return manager_(addr_, kGetTensorAddress, &address) == ge::GRAPH_SUCCESS ? address : nullptr;
}

ge::graphStatus TensorData::Free() {
  if (manager_ == nullptr) return ge::GRAPH_SUCCESS;
  if (const auto status = manager_(addr_, kFreeTensor, nullptr); status != ge::GRAPH_SUCCESS) return status;
  addr_ = nullptr;
  manager_ = nullptr;
  return ge::GRAPH_SUCCESS;
}

ge::graphStatus TensorData::SetAddr(ConstTensorAddressPtr address, TensorAddrManager manager) {
  if (const auto status = Free(); status != ge::GRAPH_SUCCESS) return status;
  addr_ = const_cast<TensorAddress>(address);
  manager_ = manager;
  return ge::GRAPH_SUCCESS;
}

bool TensorData::IsSharedWith(const TensorData& other) const {
  return addr_ == other.addr_ && manager_ == other.manager_ && size_ == other.size_ && placement_ == other.placement_;
}

ge::graphStatus TensorData::ShareFrom(const TensorData& other) {
  if (IsSharedWith(other)) return ge::GRAPH_SUCCESS;
  if (const auto status = SetAddr(other.addr_, other.manager_); status != ge::GRAPH_SUCCESS) return status;
  size_ = other.size_;
  placement_ = other.placement_;
  return manager_ != nullptr ? manager_(addr_, kPlusShareCount, nullptr) : ge::GRAPH_SUCCESS;
}

TensorAddress TensorData::Release(TensorAddrManager& manager) {
  manager = std::exchange(manager_, nullptr);
  size_ = 0;
  placement_ = kTensorPlacementEnd;
  return std::exchange(addr_, nullptr);
}

TensorBase::TensorBase(const StorageShape& shape, const StorageFormat& format, ge::DataType data_type)
    : storage_shape_(shape), storage_format_(format), data_type_(data_type) {}

TensorBase::TensorBase(const StorageShape& shape, const StorageFormat& format, TensorPlacement placement,
                       ge::DataType data_type, TensorAddress address, TensorAddrManager manager)
    : TensorBase(shape, format, data_type) {
  SetData(TensorData(address, manager, static_cast<size_t>(ge::GetSizeInBytes(GetShapeSize(), data_type)), placement));
}

const void* TensorBase::Contents() const {
  if (GetPlacement() != kFollowing) return tensor_data_.GetAddr();
  return reinterpret_cast<const uint8_t*>(this) + (version_ == kTensorV1 ? sizeof(Tensor) : sizeof(TensorV2));
}

std::unique_ptr<uint8_t[]> Tensor::CreateFollowing(int64_t elements, ge::DataType data_type, size_t& total_size) {
  return WithContents<Tensor>(data_type, static_cast<size_t>(ge::GetSizeInBytes(elements, data_type)), total_size);
}

std::unique_ptr<uint8_t[]> Tensor::CreateFollowing(ge::DataType data_type, size_t bytes, size_t& total_size) {
  return WithContents<Tensor>(data_type, bytes, total_size);
}

TensorV2::TensorV2() { MarkAsView(); }

TensorV2::TensorV2(const StorageShape& shape, const StorageFormat& format, ge::DataType data_type)
    : TensorBase(shape, format, data_type) {
  MarkAsView();
}

TensorV2::TensorV2(const StorageShape& shape, const StorageFormat& format, TensorPlacement placement,
                   ge::DataType data_type, TensorAddress address, TensorAddrManager manager, const Stride& stride,
                   int64_t offset)
    : TensorBase(shape, format, placement, data_type, address, manager), stride_(stride), offset_(offset) {
  MarkAsView();
}

std::unique_ptr<uint8_t[]> TensorV2::CreateFollowing(int64_t elements, ge::DataType data_type, size_t& total_size) {
  return WithContents<TensorV2>(data_type, static_cast<size_t>(ge::GetSizeInBytes(elements, data_type)), total_size);
}

std::unique_ptr<uint8_t[]> TensorV2::CreateFollowing(ge::DataType data_type, size_t bytes, size_t& total_size) {
  return WithContents<TensorV2>(data_type, bytes, total_size);
}

}  // namespace gert
