#include "fakers/host/context/continuous_vector.h"

#include <algorithm>
#include <cstring>

#include "fakers/host/graph/overflow.h"

namespace gert {

std::unique_ptr<uint8_t[]> ContinuousVector::Allocate(size_t capacity, size_t element_size, size_t& total_size) {
  if (ge::MulOverflow(capacity, element_size, total_size)) return nullptr;
  if (ge::AddOverflow(total_size, sizeof(ContinuousVector), total_size)) return nullptr;
  std::unique_ptr<uint8_t[]> block(new (std::nothrow) uint8_t[total_size]());
  if (block) reinterpret_cast<ContinuousVector*>(block.get())->Init(capacity);
  return block;
}

void ContinuousVector::Init(size_t capacity) {
  capacity_ = capacity;
  size_ = 0;
  std::memset(reserved_, 0, sizeof reserved_);
}

ge::graphStatus ContinuousVector::SetSize(size_t size) {
  if (size > capacity_) return ge::GRAPH_PARAM_OUT_OF_RANGE;
  size_ = size;
  return ge::GRAPH_SUCCESS;
}

size_t ContinuousVectorVector::GetOverHeadLength(size_t capacity) {
  return offsetof(ContinuousVectorVector, offset_) + sizeof(size_t) * std::max<size_t>(capacity, 1);
}

void ContinuousVectorVector::Init(size_t capacity) {
  capacity_ = capacity;
  size_ = 0;
  const size_t first = GetOverHeadLength(capacity);
  if (capacity > 0) std::memcpy(offset_, &first, sizeof first);
}

const ContinuousVector* ContinuousVectorVector::Get(size_t index) const {
  const auto* start = reinterpret_cast<const uint8_t*>(this);
  size_t offset = 0;
  std::memcpy(&offset, start + offsetof(ContinuousVectorVector, offset_) + index * sizeof offset, sizeof offset);
  return reinterpret_cast<const ContinuousVector*>(start + offset);
}

ContinuousVector* ContinuousVectorVector::AddVector(size_t size, size_t element_size) {
  if (size_ >= capacity_) return nullptr;
  auto* start = reinterpret_cast<uint8_t*>(this);
  auto* vector = const_cast<ContinuousVector*>(Get(size_++));
  vector->Init(size);
  vector->SetSize(size);
  const size_t next = static_cast<size_t>(reinterpret_cast<uint8_t*>(vector + 1) - start) + size * element_size;
  if (size_ < capacity_)
    std::memcpy(start + offsetof(ContinuousVectorVector, offset_) + size_ * sizeof next, &next, sizeof next);
  return vector;
}

}  // namespace gert
