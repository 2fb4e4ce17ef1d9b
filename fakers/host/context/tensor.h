// The tensors that a context hands out. Asking for the contents of one is reported to the probe.
#pragma once

#include <memory>

#include "fakers/host/context/storage_format.h"
#include "fakers/host/probe/probe.h"

namespace gert {

using TensorAddress = void*;
using ConstTensorAddress = void* const;
using ConstTensorAddressPtr = const void*;

enum TensorPlacement : int32_t { kOnDeviceHbm, kOnHost, kFollowing, kOnDeviceP2p, kTensorPlacementEnd };
enum TensorOperateType : int32_t { kGetTensorAddress, kFreeTensor, kPlusShareCount, kTensorOperateType };
enum TensorVersion : uint8_t { kTensorV1, kTensorV2 };
using TensorAddrManager = ge::graphStatus (*)(TensorAddress address, TensorOperateType operation, void** out);

struct TensorPlacementUtils {
  static bool IsOnDeviceHbm(TensorPlacement where) { return where == kOnDeviceHbm; }
  static bool IsOnDeviceP2p(TensorPlacement where) { return where == kOnDeviceP2p; }
  static bool IsOnHostFollowing(TensorPlacement where) { return where == kFollowing; }
  static bool IsOnHostNotFollowing(TensorPlacement where) { return where == kOnHost; }
  static bool IsOnDevice(TensorPlacement where) { return IsOnDeviceHbm(where) || IsOnDeviceP2p(where); }
  static bool IsOnHost(TensorPlacement where) { return IsOnHostFollowing(where) || IsOnHostNotFollowing(where); }
};

/// An address, which is borrowed unless a manager comes with it.
class TensorData {
 public:
  explicit TensorData(TensorAddress address = nullptr, TensorAddrManager manager = nullptr, size_t size = 0,
                      TensorPlacement placement = kTensorPlacementEnd)
      : addr_(address), manager_(manager), size_(size), placement_(placement) {}
  TensorData(TensorData&& other) noexcept;
  TensorData& operator=(TensorData&& other) noexcept;
  ~TensorData();

  TensorAddress GetAddr() const;
  size_t GetSize() const { return size_; }
  TensorPlacement GetPlacement() const { return placement_; }
  void SetSize(size_t size) { size_ = size; }
  void SetPlacement(TensorPlacement placement) { placement_ = placement; }
  ge::graphStatus SetAddr(ConstTensorAddressPtr address, TensorAddrManager manager);

  ge::graphStatus Free();
  bool IsSharedWith(const TensorData& other) const;
  ge::graphStatus ShareFrom(const TensorData& other);
  TensorAddress Release(TensorAddrManager& manager);

 private:
  TensorAddress addr_;
  TensorAddrManager manager_;
  size_t size_;
  TensorPlacement placement_;
  [[maybe_unused]] uint8_t reserved_[44] = {};
};

/// What Tensor and TensorV2 share. Neither derives from the other, because callers overload on the two.
class TensorBase {
 public:
  TensorBase() = default;
  TensorBase(const StorageShape& shape, const StorageFormat& format, ge::DataType data_type);
  TensorBase(const StorageShape& shape, const StorageFormat& format, TensorPlacement placement, ge::DataType data_type,
             TensorAddress address, TensorAddrManager manager = nullptr);

  // Inlined even without optimisation, so that the probe can tell the operator's call sites apart.
  [[gnu::always_inline]] const void* GetAddr() const {
    tilecheck::probe::DataRead(this);
    return Contents();
  }
  [[gnu::always_inline]] void* GetAddr() { return const_cast<void*>(static_cast<const TensorBase*>(this)->GetAddr()); }
  template <class T>
  [[gnu::always_inline]] const T* GetData() const {
    return static_cast<const T*>(GetAddr());
  }
  template <class T>
  [[gnu::always_inline]] T* GetData() {
    return static_cast<T*>(GetAddr());
  }

  int64_t GetShapeSize() const { return GetStorageShape().GetShapeSize(); }
  const StorageShape& GetShape() const { return storage_shape_; }
  StorageShape& GetShape() { return storage_shape_; }
  const Shape& GetStorageShape() const { return storage_shape_.GetStorageShape(); }
  const Shape& GetOriginShape() const { return storage_shape_.GetOriginShape(); }
  Shape& MutableStorageShape() { return storage_shape_.MutableStorageShape(); }
  Shape& MutableOriginShape() { return storage_shape_.MutableOriginShape(); }

  const StorageFormat& GetFormat() const { return storage_format_; }
  StorageFormat& MutableFormat() { return storage_format_; }
  ge::Format GetStorageFormat() const { return storage_format_.GetStorageFormat(); }
  ge::Format GetOriginFormat() const { return storage_format_.GetOriginFormat(); }
  ExpandDimsType GetExpandDimsType() const { return storage_format_.GetExpandDimsType(); }
  void SetStorageFormat(ge::Format format) { storage_format_.SetStorageFormat(format); }
  void SetOriginFormat(ge::Format format) { storage_format_.SetOriginFormat(format); }
  void SetExpandDimsType(const ExpandDimsType& expand_dims) { storage_format_.SetExpandDimsType(expand_dims); }

  ge::DataType GetDataType() const { return data_type_; }
  void SetDataType(ge::DataType data_type) { data_type_ = data_type; }
  TensorVersion GetVersion() const { return version_; }

  const TensorData& GetTensorData() const { return tensor_data_; }
  TensorData& MutableTensorData() { return tensor_data_; }
  void SetData(TensorData&& data) { tensor_data_ = std::move(data); }
  size_t GetSize() const { return tensor_data_.GetSize(); }
  void SetSize(size_t size) { tensor_data_.SetSize(size); }
  TensorPlacement GetPlacement() const { return tensor_data_.GetPlacement(); }
  void SetPlacement(TensorPlacement placement) { tensor_data_.SetPlacement(placement); }

 protected:
  void MarkAsView() { version_ = kTensorV2; }

 private:
  const void* Contents() const;

  StorageShape storage_shape_;
  StorageFormat storage_format_;
  TensorVersion version_ = kTensorV1;
  [[maybe_unused]] uint8_t reserved_[3] = {};
  ge::DataType data_type_{};
  TensorData tensor_data_;
  [[maybe_unused]] uint8_t reserved_field_[40] = {};
};

class Tensor : public TensorBase {
 public:
  using TensorBase::TensorBase;

  /// One block with a tensor and then its contents, or null if the size overflows.
  static std::unique_ptr<uint8_t[]> CreateFollowing(int64_t elements, ge::DataType data_type, size_t& total_size);
  static std::unique_ptr<uint8_t[]> CreateFollowing(ge::DataType data_type, size_t bytes, size_t& total_size);
};

/// A tensor that is a view of its storage.
class TensorV2 : public TensorBase {
 public:
  TensorV2();
  TensorV2(const StorageShape& shape, const StorageFormat& format, ge::DataType data_type);
  TensorV2(const StorageShape& shape, const StorageFormat& format, TensorPlacement placement, ge::DataType data_type,
           TensorAddress address, TensorAddrManager manager = nullptr, const Stride& stride = {}, int64_t offset = 0);

  static std::unique_ptr<uint8_t[]> CreateFollowing(int64_t elements, ge::DataType data_type, size_t& total_size);
  static std::unique_ptr<uint8_t[]> CreateFollowing(ge::DataType data_type, size_t bytes, size_t& total_size);

  const Stride& GetStride() const { return stride_; }
  Stride& MutableStride() { return stride_; }
  int64_t GetOffset() const { return offset_; }
  void SetOffset(int64_t offset) { offset_ = offset; }

 private:
  Stride stride_;
  int64_t offset_ = 0;
  [[maybe_unused]] uint8_t reserved_view_[40] = {};
};

}  // namespace gert
