#include "fakers/host/context/tiling_data.h"

#include "fakers/host/probe/observer.h"

namespace gert {

ge::graphStatus TilingData::CalcTotalSize(size_t capacity, size_t& total_size) {
  return ge::AddOverflow(sizeof(TilingData), capacity, total_size) ? ge::GRAPH_FAILED : ge::GRAPH_SUCCESS;
}

std::unique_ptr<uint8_t[]> TilingData::CreateCap(size_t capacity) {
  size_t total_size = 0;
  if (CalcTotalSize(capacity, total_size) != ge::GRAPH_SUCCESS) return nullptr;
  std::unique_ptr<uint8_t[]> block(new (std::nothrow) uint8_t[total_size]());
  if (block) reinterpret_cast<TilingData*>(block.get())->Init(capacity, block.get() + sizeof(TilingData));
  return block;
}

void TilingData::Init(size_t capacity, void* buffer) {
  capacity_ = capacity;
  data_size_ = 0;
  data_ = buffer;
}

void* TilingData::Expand(size_t size) {
  if (data_size_ > capacity_ || size > capacity_ - data_size_) {
    tilecheck::probe::BufferTooSmall(data_, data_size_ + size, tilecheck::probe::DataExtent::kVariable);
    return nullptr;
  }
  data_size_ += size;
  return static_cast<uint8_t*>(data_) + data_size_ - size;
}

}  // namespace gert
