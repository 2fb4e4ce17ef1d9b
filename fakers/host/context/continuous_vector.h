// Lists that lie in one block of memory with their elements, as list attributes and workspace sizes do.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "fakers/host/graph/status.h"

namespace gert {

class ContinuousVector {
 public:
  /// An empty vector with room for `capacity` zeroed elements, or null if the size overflows.
  template <class T>
  static std::unique_ptr<uint8_t[]> Create(size_t capacity, size_t& total_size) {
    return Allocate(capacity, sizeof(T), total_size);
  }
  template <class T>
  static std::unique_ptr<uint8_t[]> Create(size_t capacity) {
    size_t total_size = 0;
    return Allocate(capacity, sizeof(T), total_size);
  }

  void Init(size_t capacity);
  size_t GetCapacity() const { return capacity_; }
  size_t GetSize() const { return size_; }
  ge::graphStatus SetSize(size_t size);
  const void* GetData() const { return elements; }
  void* MutableData() { return elements; }

 private:
  static std::unique_ptr<uint8_t[]> Allocate(size_t capacity, size_t element_size, size_t& total_size);

  size_t capacity_;
  size_t size_;
  uint8_t reserved_[40];
  uint8_t elements[8];  ///< The first of them.
};

template <class T>
class TypedContinuousVector : private ContinuousVector {
 public:
  using ContinuousVector::GetCapacity;
  using ContinuousVector::GetSize;
  using ContinuousVector::SetSize;
  const T* GetData() const { return static_cast<const T*>(ContinuousVector::GetData()); }
  T* MutableData() { return static_cast<T*>(ContinuousVector::MutableData()); }
};

/// A table of offsets, followed by the ContinuousVectors that they lead to.
class ContinuousVectorVector {
 public:
  /// The size without the inner vectors.
  static size_t GetOverHeadLength(size_t capacity);

  void Init(size_t capacity);
  /// Appends a vector of `size` elements, or returns null if the table is full.
  template <class T>
  ContinuousVector* Add(size_t size) {
    return AddVector(size, sizeof(T));
  }

  size_t GetSize() const { return size_; }
  const ContinuousVector* Get(size_t index) const;

 private:
  ContinuousVector* AddVector(size_t size, size_t element_size);

  size_t capacity_ = 0;
  size_t size_ = 0;
  [[maybe_unused]] uint8_t reserved_[40] = {};
  uint8_t offset_[sizeof(size_t)] = {};  ///< The first of them.
};

}  // namespace gert
