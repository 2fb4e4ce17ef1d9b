// The buffer that a tiling function fills for its kernel. Typed writes tell the probe what lies where.
#pragma once

#include <cstring>
#include <memory>
#include <type_traits>

#include "fakers/host/graph/overflow.h"
#include "fakers/host/graph/types.h"
#include "fakers/host/probe/probe.h"

namespace tilecheck::probe {

/// DT_UNDEFINED for anything but a number.
template <class T>
constexpr ge::DataType DataTypeOf() {
  if constexpr (std::is_enum_v<T>) {
    return DataTypeOf<std::underlying_type_t<T>>();
  } else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool> && sizeof(T) <= 8) {
    constexpr ge::DataType kSigned[] = {ge::DT_INT8, ge::DT_INT16, ge::DT_INT32, ge::DT_INT64};
    constexpr ge::DataType kUnsigned[] = {ge::DT_UINT8, ge::DT_UINT16, ge::DT_UINT32, ge::DT_UINT64};
    return (std::is_signed_v<T> ? kSigned : kUnsigned)[__builtin_ctz(sizeof(T))];
  } else {
    return std::is_same_v<T, bool>     ? ge::DT_BOOL
           : std::is_same_v<T, float>  ? ge::DT_FLOAT
           : std::is_same_v<T, double> ? ge::DT_DOUBLE
                                       : ge::DT_UNDEFINED;
  }
}

/// One T, or an array of `count`, was written at `address`. An array of bytes is some struct's image and says nothing.
template <class T>
void ValuesPlaced(const void* address, size_t count = 0) {
  using Element = std::remove_cv_t<std::remove_all_extents_t<T>>;
  if constexpr (std::is_array_v<T>) {
    ValuesPlaced<Element>(address, (count == 0 ? 1 : count) * (sizeof(T) / sizeof(Element)));
  } else if constexpr (DataTypeOf<Element>() == ge::DT_UNDEFINED) {
    for (size_t i = 0; i == 0 || i < count; ++i) {
      StructPlaced(static_cast<const char*>(address) + i * sizeof(T), sizeof(T), &type_marker<Element>);
    }
  } else if (sizeof(T) > 1 || count == 0) {
    constexpr ge::DataType kType = DataTypeOf<Element>();
    FieldPlaced(address, nullptr, kType, count);
  }
}

}  // namespace tilecheck::probe

namespace gert {

class TilingData {
 public:
  TilingData(const TilingData&) = delete;
  TilingData& operator=(const TilingData&) = delete;

  /// One zeroed block with the object and then its buffer, or null if the size overflows.
  static std::unique_ptr<uint8_t[]> CreateCap(size_t capacity);
  static ge::graphStatus CalcTotalSize(size_t capacity, size_t& total_size);
  /// Borrows the buffer.
  void Init(size_t capacity, void* buffer);

  size_t GetCapacity() const { return capacity_; }
  size_t GetDataSize() const { return data_size_; }
  /// As in CANN, the size is not checked against the capacity.
  void SetDataSize(size_t size) { data_size_ = size; }
  void* GetData() { return data_; }
  const void* GetData() const { return data_; }

  /// Grows the data by `size` bytes and returns them, or null if they do not fit.
  void* Expand(size_t size);

  template <class T, std::enable_if_t<std::is_standard_layout_v<T>, int> = 0>
  ge::graphStatus Append(const T& value) {
    void* place = Expand(sizeof(T));
    if (place == nullptr) return ge::GRAPH_FAILED;
    std::memcpy(place, &value, sizeof(T));
    tilecheck::probe::ValuesPlaced<T>(place);
    return ge::GRAPH_SUCCESS;
  }

  template <class T, std::enable_if_t<std::is_standard_layout_v<T>, int> = 0>
  ge::graphStatus Append(const T* values, size_t count) {
    size_t size = 0;
    if (ge::MulOverflow(sizeof(T), count, size)) return ge::GRAPH_MUL_OVERFLOW;
    void* place = Expand(size);
    if (place == nullptr) return ge::GRAPH_ADD_OVERFLOW;
    if (count == 0) return ge::GRAPH_SUCCESS;
    std::memcpy(place, values, size);
    tilecheck::probe::ValuesPlaced<T>(place, count);
    return ge::GRAPH_SUCCESS;
  }

 private:
  TilingData() = default;

  size_t capacity_;
  size_t data_size_;
  void* data_;
  [[maybe_unused]] uint8_t reserved_[40];
};

template <class T>
TilingData& operator<<(TilingData& data, const T& value) {
  data.Append(value);
  return data;
}

}  // namespace gert
