// Shapes and strides of at most 25 dims.
#pragma once

// Operators lean on the standard headers that CANN's shape header brings in.
#include <array>
#include <cstring>
#include <iostream>
#include <limits>
#include <type_traits>
#include <vector>

#include "fakers/host/graph/overflow.h"
#include "fakers/host/probe/probe.h"

// The fuzzer steers by the operator's comparisons, among which an accessor's own would only be noise.
#if defined(__clang__)
#define TILECHECK_WITHOUT_COVERAGE __attribute__((no_sanitize("coverage")))
#else
#define TILECHECK_WITHOUT_COVERAGE
#endif

namespace gert {

struct Shape {
 public:
  static constexpr size_t kMaxDimNum = 25;
  static constexpr int64_t kInvalidDimValue = std::numeric_limits<int64_t>::min();

  Shape() = default;
  /// Too many dims give a scalar.
  Shape(const std::initializer_list<int64_t>& dims);
  Shape(const Shape& other);
  /// Leaves the dims past the new rank as they were.
  Shape& operator=(const Shape& other);

  bool operator==(const Shape& other) const;
  bool operator!=(const Shape& other) const { return !(*this == other); }

  /// The element count, or kInvalidDimValue if it overflows.
  int64_t GetShapeSize() const;

  bool IsScalar() const { return dim_num_ == 0; }
  void SetScalar() { dim_num_ = 0; }
  size_t GetDimNum() const { return dim_num_; }
  void SetDimNum(size_t rank) { dim_num_ = rank; }

  /// As in CANN, indexes are checked against the capacity and not against the rank.
  TILECHECK_WITHOUT_COVERAGE int64_t GetDim(size_t index) const {
    const int64_t& dim = index < kMaxDimNum ? dims_[index] : kInvalidDimValue;
    return index < dim_num_ ? dim : tilecheck::probe::DimPastRank(dims_, dim_num_, index, dim);
  }
  TILECHECK_WITHOUT_COVERAGE const int64_t& operator[](size_t index) const {
    return index < dim_num_ ? dims_[index] : tilecheck::probe::DimPastRank(dims_, dim_num_, index, dims_[index]);
  }
  int64_t& operator[](size_t index) { return dims_[index]; }

  /// Raises the rank to `index`, which is one too few to include the dim. CANN does the same.
  void SetDim(size_t index, int64_t dim);
  /// Ignored when the shape is full.
  Shape& AppendDim(int64_t dim);

 private:
  size_t dim_num_ = 0;
  int64_t dims_[kMaxDimNum] = {};
  [[maybe_unused]] uint8_t reserved_[40] = {};
};

/// The shape that the network gave a tensor, and the one that it has in memory.
struct StorageShape {
 public:
  StorageShape() = default;
  StorageShape(const std::initializer_list<int64_t>& origin, const std::initializer_list<int64_t>& storage)
      : origin_shape_(origin), storage_shape_(storage) {}

  const Shape& GetShape() const { return origin_shape_; }
  const Shape& GetOriginShape() const { return origin_shape_; }
  const Shape& GetStorageShape() const { return storage_shape_; }
  Shape& MutableShape() { return origin_shape_; }
  Shape& MutableOriginShape() { return origin_shape_; }
  Shape& MutableStorageShape() { return storage_shape_; }

  bool operator==(const StorageShape& other) const;
  bool operator!=(const StorageShape& other) const { return !(*this == other); }

 private:
  Shape origin_shape_;
  Shape storage_shape_;
  [[maybe_unused]] uint8_t reserved_[40] = {};
};

/// The steps of a view, in elements. It has the layout and the rules of a Shape.
struct Stride {
 public:
  static constexpr size_t kMaxDimNum = Shape::kMaxDimNum;
  static constexpr int64_t kInvalidStrideValue = Shape::kInvalidDimValue;

  Stride() = default;
  Stride(const std::initializer_list<int64_t>& steps) : steps_(steps) {}

  bool operator==(const Stride& other) const { return steps_ == other.steps_; }
  bool operator!=(const Stride& other) const { return steps_ != other.steps_; }
  size_t GetDimNum() const { return steps_.GetDimNum(); }
  void SetDimNum(size_t rank) { steps_.SetDimNum(rank); }
  int64_t GetStride(size_t index) const { return steps_.GetDim(index); }
  void SetStride(size_t index, int64_t step) { steps_.SetDim(index, step); }
  const int64_t& operator[](size_t index) const { return steps_[index]; }
  int64_t& operator[](size_t index) { return steps_[index]; }
  Stride& AppendStride(int64_t step) {
    steps_.AppendDim(step);
    return *this;
  }

 private:
  Shape steps_;
};

/// The bounds of something that is not known yet. Borrows both.
template <class T>
class Range {
 public:
  Range() = default;
  Range(T* min, T* max) : min_(min), max_(max) {}
  explicit Range(T* both) : min_(both), max_(both) {}

  bool operator==(const Range& other) const {
    return (min_ == other.min_ && max_ == other.max_) || (*min_ == *other.min_ && *max_ == *other.max_);
  }
  const T* GetMin() const { return min_; }
  const T* GetMax() const { return max_; }
  T* GetMin() { return min_; }
  T* GetMax() { return max_; }
  void SetMin(T* min) { min_ = min; }
  void SetMax(T* max) { max_ = max; }

 private:
  T* min_ = nullptr;
  T* max_ = nullptr;
  [[maybe_unused]] uint8_t reserved_[40] = {};
};

}  // namespace gert
