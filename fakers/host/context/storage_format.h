// A tensor's two formats, and the rule that pads its origin shape to the rank that they need.
#pragma once

#include "fakers/host/context/shape.h"
#include "fakers/host/graph/types.h"

namespace gert {

class ExpandDimsType {
 public:
  using AxisIndex = uint64_t;
  static constexpr size_t kMaxExpandSize = 56;

  ExpandDimsType() : size_(0), mask_(0) {}
  /// One character per dim of the result: '1' where a dim of 1 is inserted.
  explicit ExpandDimsType(const char* rule);
  /// The length in the top byte and the mask in the low byte.
  explicit ExpandDimsType(int64_t reshape_type_mask);

  bool operator==(const ExpandDimsType& other) const { return size_ == other.size_ && mask_ == other.mask_; }
  AxisIndex GetFullSize() const { return size_; }
  void SetExpandIndex(AxisIndex index) { mask_ |= uint64_t{1} << index; }
  bool IsExpandIndex(AxisIndex index) const { return ((uint64_t{mask_} >> index) & 1) != 0; }

  /// Fails if the shape has too few dims for the rule.
  ge::graphStatus Expand(const Shape& shape, Shape& expanded) const;
  ge::graphStatus Expand(Shape& shape) const;

 private:
  uint64_t size_ : 8;
  uint64_t mask_ : kMaxExpandSize;
  [[maybe_unused]] uint8_t reserved_[40] = {};
};

struct StorageFormat {
 public:
  StorageFormat() = default;
  StorageFormat(ge::Format origin, ge::Format storage, const ExpandDimsType& expand_dims)
      : origin_format_(origin), storage_format_(storage), expand_dims_type_(expand_dims) {}

  ge::Format GetOriginFormat() const { return origin_format_; }
  ge::Format GetStorageFormat() const { return storage_format_; }
  ExpandDimsType GetExpandDimsType() const { return expand_dims_type_; }
  ExpandDimsType& MutableExpandDimsType() { return expand_dims_type_; }
  void SetOriginFormat(ge::Format format) { origin_format_ = format; }
  void SetStorageFormat(ge::Format format) { storage_format_ = format; }
  void SetExpandDimsType(const ExpandDimsType& expand_dims) { expand_dims_type_ = expand_dims; }

  bool operator==(const StorageFormat& other) const;
  bool operator!=(const StorageFormat& other) const { return !(*this == other); }

 private:
  ge::Format origin_format_{};
  ge::Format storage_format_{};
  ExpandDimsType expand_dims_type_;
  [[maybe_unused]] uint8_t reserved_[40] = {};
};

}  // namespace gert
