// DataCopy, which moves whole blocks, and DataCopyPad, which moves any number of bytes.
#pragma once

#include "fakers/device/common/copies.h"
#include "fakers/device/core/tensors.h"

namespace tilecheck::device {

inline bool has_pad_value = false;

}  // namespace tilecheck::device

namespace AscendC {

// The fields are as narrow as CANN's, so a value that does not fit is cut as it is on a device. The strides are gaps.

struct DataCopyParams {
  DataCopyParams() = default;
  DataCopyParams(uint16_t count, uint16_t length, uint16_t source_gap, uint16_t destination_gap)
      : blockCount(count), blockLen(length), srcStride(source_gap), dstStride(destination_gap) {}

  uint16_t blockCount = 1;
  uint16_t blockLen = 0;
  union {
    uint16_t srcStride = 0;
    uint16_t srcGap;
  };
  union {
    uint16_t dstStride = 0;
    uint16_t dstGap;
  };
};

struct DataCopyExtParams {
  /// On the 950 a gap can be negative.
  using Gap = std::conditional_t<__NPU_ARCH__ == 3510, int64_t, uint32_t>;

  DataCopyExtParams() = default;
  DataCopyExtParams(uint16_t count, uint32_t length, Gap source_gap, Gap destination_gap, uint32_t reserved)
      : blockCount(count), blockLen(length), srcStride(source_gap), dstStride(destination_gap), rsv(reserved) {}

  uint16_t blockCount = 1;
  uint32_t blockLen = 0;
  Gap srcStride = 0;
  Gap dstStride = 0;
  uint32_t rsv = 0;
};

template <class T>
struct DataCopyPadExtParams {
  DataCopyPadExtParams() = default;
  DataCopyPadExtParams(bool pad, uint8_t left, uint8_t right, T value)
      : isPad(pad), leftPadding(left), rightPadding(right), paddingValue(value) {}

  bool isPad = false;
  uint8_t leftPadding = 0;
  uint8_t rightPadding = 0;
  T paddingValue = 0;
};

struct DataCopyPadParams : DataCopyPadExtParams<uint64_t> {
  using DataCopyPadExtParams::DataCopyPadExtParams;
};

inline void CopyWithL1(tilecheck::device::Place to, tilecheck::device::Place from, const DataCopyParams& rows) {
  tilecheck::device::MoveBlocks(to, from, rows.blockCount, rows.blockLen, rows.srcStride, rows.dstStride);
}

template <class T>
inline void DataCopy(const LocalTensor<T>& to, const GlobalTensor<T>& from, const DataCopyParams& rows) {
  if (!to.IsInUb()) return CopyWithL1(to.Place(), from.Place(), rows);
  tilecheck::device::CopyBlocks(false, from.Address(), to.GetPhyAddr(), rows.blockCount, rows.blockLen, rows.srcStride,
                                rows.dstStride, to.Buffer());
}

template <class T>
inline void DataCopy(const GlobalTensor<T>& to, const LocalTensor<T>& from, const DataCopyParams& rows) {
  if (!from.IsInUb()) return CopyWithL1(to.Place(), from.Place(), rows);
  tilecheck::device::CopyBlocks(true, to.Address(), from.GetPhyAddr(), rows.blockCount, rows.blockLen, rows.dstStride,
                                rows.srcStride, from.Buffer());
}

/// Only a bias may change its type, on its way into the bias table.
template <class To, class From>
inline void DataCopy(const LocalTensor<To>& to, const LocalTensor<From>& from, const DataCopyParams& rows) {
  using namespace tilecheck::device;
  if (to.Place().memory == Memory::kBiasTable) {
    return MoveToBiasTable(to.GetPhyAddr(), from.GetPhyAddr(), sizeof(From) == 2, rows.blockCount, rows.blockLen,
                           rows.srcStride, rows.dstStride);
  }
  if (!to.IsInUb() || !from.IsInUb()) {
    if (__NPU_ARCH__ != 3510) tilecheck_unmodelled("a copy between the UB and L1 through the library's messages");
    return CopyWithL1(to.Place(), from.Place(), rows);
  }
  CopyWithinUb(BlockRows(to.GetPhyAddr(), rows.blockCount, rows.blockLen, rows.dstStride, to.Buffer()),
               BlockRows(from.GetPhyAddr(), rows.blockCount, rows.blockLen, rows.srcStride, from.Buffer()));
}

template <class T>
inline void DataCopy(const LocalTensor<T>& to, const GlobalTensor<T>& from, uint32_t count) {
  DataCopy(to, from, {1, tilecheck::device::WholeBlocksOf(from.Address(), count * sizeof(T), false), 0, 0});
}

template <class T>
inline void DataCopy(const GlobalTensor<T>& to, const LocalTensor<T>& from, uint32_t count) {
  DataCopy(to, from, {1, tilecheck::device::WholeBlocksOf(to.Address(), count * sizeof(T), true), 0, 0});
}

template <class T>
inline void DataCopy(const LocalTensor<T>& to, const LocalTensor<T>& from, uint32_t count) {
  DataCopy(to, from, {1, static_cast<uint16_t>(count * sizeof(T) / ONE_BLK_SIZE), 0, 0});
}

template <class T, class Padding>
inline void DataCopyPad(const LocalTensor<T>& to, const GlobalTensor<T>& from, const DataCopyExtParams& rows,
                        const DataCopyPadExtParams<Padding>& padding) {
  if (__NPU_ARCH__ == 2002) tilecheck_not_on_this_chip("DataCopyPad");
  tilecheck::device::CopyBytes(false, from.Address(), to.GetPhyAddr(), rows.blockCount, rows.blockLen, rows.srcStride,
                               rows.dstStride,
                               {padding.leftPadding * sizeof(T), padding.rightPadding * sizeof(T),
                                padding.isPad || tilecheck::device::has_pad_value, sizeof(T)},
                               to.Buffer());
}

/// For padding that is given in braces.
template <class T>
inline void DataCopyPad(const LocalTensor<T>& to, const GlobalTensor<T>& from, const DataCopyExtParams& rows,
                        const DataCopyPadExtParams<T>& padding) {
  DataCopyPad<T, T>(to, from, rows, padding);
}

template <class T>
inline void DataCopyPad(const LocalTensor<T>& to, const GlobalTensor<T>& from, const DataCopyParams& rows,
                        const DataCopyPadParams& padding) {
  DataCopyPad<T, uint64_t>(to, from, {rows.blockCount, rows.blockLen, rows.srcStride, rows.dstStride, 0}, padding);
}

template <class T>
inline void DataCopyPad(const GlobalTensor<T>& to, const LocalTensor<T>& from, const DataCopyExtParams& rows) {
  if (__NPU_ARCH__ == 2002) tilecheck_not_on_this_chip("DataCopyPad");
  tilecheck::device::CopyBytes(true, to.Address(), from.GetPhyAddr(), rows.blockCount, rows.blockLen, rows.dstStride,
                               rows.srcStride, {}, from.Buffer());
}

template <class T>
inline void DataCopyPad(const GlobalTensor<T>& to, const LocalTensor<T>& from, const DataCopyParams& rows) {
  DataCopyPad(to, from, DataCopyExtParams(rows.blockCount, rows.blockLen, rows.srcStride, rows.dstStride, 0));
}

/// Chooses the padding of the copies that do not give their own.
template <class T, TPosition = TPosition::VECIN>
inline void SetPadValue(T) {
  tilecheck::device::has_pad_value = true;
}

/// Fills global memory from scratch space of the library's, which is none of the kernel's buffers.
template <class T, class Value>
inline void InitGlobalMemory(const GlobalTensor<T>& to, uint64_t count, Value value) {
  tilecheck_needs_free_ub("InitGlobalMemory", ONE_BLK_SIZE);
  tilecheck_fill_global(to.Address(), count * sizeof(T), tilecheck::device::ScalarBits(static_cast<T>(value)),
                        tilecheck::device::RealBytesOf(static_cast<T>(value)));
}

template <class T>
inline void InitOutput(const GlobalTensor<T>& to, uint32_t count, T value = 0) {
  InitGlobalMemory(to, count, value);
}

}  // namespace AscendC
