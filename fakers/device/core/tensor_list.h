// Reads the description that a kernel gets for a dynamic input or output. tools/runners/kernel_check/launch_of_case.cc
// has its layout.
#pragma once

#include "fakers/device/core/tensors.h"

namespace AscendC {

template <class T>
class TensorDesc {
 public:
  void SetShapeAddr(uint64_t* shape) { shape_ = shape; }
  uint64_t GetDim() const { return rank_; }
  uint64_t GetIndex() const { return index_; }
  uint64_t GetShape(uint32_t dim) const { return shape_[dim]; }
  T* GetDataPtr() const { return data_; }

 private:
  uint64_t* shape_ = nullptr;
  uint64_t rank_ = 0;
  uint64_t index_ = 0;
  T* data_ = nullptr;
};

class ListTensorDesc {
 public:
  ListTensorDesc() = default;
  ListTensorDesc(void* list, uint32_t = 0, uint32_t = 0) { Init(list); }

  void Init(void* list, uint32_t = 0, uint32_t = 0) { words_ = static_cast<const uint64_t*>(list); }
  uint32_t GetSize() const { return words_[1] >> 32; }

  template <class T>
  T* GetDataPtr(uint32_t index) const {
    return reinterpret_cast<T*>(words_[words_[0] / sizeof(uint64_t) + index]);
  }

  template <class T>
  void GetDesc(TensorDesc<T>& description, uint32_t index) const {
    const uint64_t* entry = words_ + 1;
    for (uint32_t i = 0; i < index; ++i) entry += 1 + std::max<uint32_t>(*entry, 1);
    description.rank_ = static_cast<uint32_t>(*entry);
    description.index_ = index;
    description.data_ = GetDataPtr<T>(index);
    if (description.shape_ != nullptr) std::copy_n(entry + 1, description.rank_, description.shape_);
  }

 private:
  const uint64_t* words_ = nullptr;
};

}  // namespace AscendC
