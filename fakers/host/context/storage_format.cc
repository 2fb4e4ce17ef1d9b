#include "fakers/host/context/storage_format.h"

#include <string_view>

namespace gert {

ExpandDimsType::ExpandDimsType(const char* rule) : ExpandDimsType() {
  const std::string_view text = rule != nullptr ? rule : "";
  if (text.size() > kMaxExpandSize) return;
  size_ = text.size();
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '1') SetExpandIndex(i);
  }
}

ExpandDimsType::ExpandDimsType(int64_t reshape_type_mask)
    : size_(static_cast<uint64_t>(reshape_type_mask) >> kMaxExpandSize),
      mask_(size_ > kMaxExpandSize ? 0 : reshape_type_mask & 0xff) {}

ge::graphStatus ExpandDimsType::Expand(const Shape& shape, Shape& expanded) const {
  const size_t rank = shape.GetDimNum();
  Shape result;
  size_t taken = 0;
  for (size_t axis = 0; axis < size_ && rank != size_; ++axis) {
    if (!IsExpandIndex(axis) && taken == rank) return ge::GRAPH_FAILED;
    result.AppendDim(IsExpandIndex(axis) ? 1 : shape.GetDim(taken++));
  }
  while (taken < rank) result.AppendDim(shape.GetDim(taken++));
  expanded = result;
  return ge::GRAPH_SUCCESS;
}

ge::graphStatus ExpandDimsType::Expand(Shape& shape) const { return Expand(shape, shape); }

bool StorageFormat::operator==(const StorageFormat& other) const {
  return origin_format_ == other.origin_format_ && storage_format_ == other.storage_format_ &&
         expand_dims_type_ == other.expand_dims_type_;
}

}  // namespace gert
