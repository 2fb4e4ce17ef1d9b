// The transposes and sorts, which both chips have.
#pragma once

#include "fakers/device/common/numbers.h"
#include "fakers/device/common/vector_reach.h"

/// Each of these registers holds eight UB addresses.
enum ub_addr8_t { VA0, VA1, VA2, VA3, VA4, VA5, VA6, VA7 };

namespace tilecheck::device {

struct AddressList {
  uint64_t addresses[8];
  bool known;
};

inline AddressList address_lists[8];

/// The sixteen blocks that two neighbouring registers name, over all repeats.
inline void TouchListed(ub_addr8_t first, uint64_t repeats, uint64_t stride, uint32_t flags) {
  if (repeats == 0) return TouchNothing();
  for (int list = first; list < first + 2; ++list) {
    if (!address_lists[list].known) return tilecheck_unmodelled("a transpose whose addresses are read from the UB");
    for (const uint64_t address : address_lists[list].addresses) {
      // A single repeat is shifted by one stride, and several start at the address itself.
      const uint64_t start = address + (repeats == 1 ? stride * kBlockBytes : 0);
      tilecheck_touch(start, ((repeats - 1) * stride + 1) * kBlockBytes, flags | kBlockAligned, kNoBuffer);
    }
  }
}

}  // namespace tilecheck::device

template <class Address>
inline void set_va_reg_sb(ub_addr8_t list, const Address* addresses) {
  using namespace tilecheck::device;
  for (int i = 0; i < 8; ++i) address_lists[list].addresses[i] = AddressIn(addresses[i]);
  address_lists[list].known = true;
}

enum vpart_t { L128, H128 };
inline void vld_va_reg(ub_addr8_t list, const void*, vpart_t) { tilecheck::device::address_lists[list].known = false; }
inline void ldva(ub_addr8_t list, uint64_t, bool) { tilecheck::device::address_lists[list].known = false; }

inline void scatter_vnchwconv_b8(ub_addr8_t to, ub_addr8_t from, uint8_t repeats, uint16_t to_stride,
                                 uint16_t from_stride, bool = false, bool = false) {
  using namespace tilecheck::device;
  TouchListed(from, repeats, from_stride, kRead);
  TouchListed(to, repeats, to_stride, kWrite);
}
inline void scatter_vnchwconv_b16(ub_addr8_t to, ub_addr8_t from, uint8_t repeats, uint16_t to_stride,
                                  uint16_t from_stride) {
  scatter_vnchwconv_b8(to, from, repeats, to_stride, from_stride);
}
inline void scatter_vnchwconv_b32(ub_addr8_t to, ub_addr8_t from, uint8_t repeats, uint16_t to_stride,
                                  uint16_t from_stride) {
  scatter_vnchwconv_b8(to, from, repeats, to_stride, from_stride);
}

/// A matrix of 16 by 16 halves.
inline void vtranspose(void* to, const void* from) {
  using namespace tilecheck::device;
  tilecheck_touch(AddressIn(from), 512, kRead | kBlockAligned, kNoBuffer);
  tilecheck_touch(AddressIn(to), 512, kWrite | kBlockAligned, kNoBuffer);
}

/// Each repeat sorts 32 values with their indexes into 32 records of 8 bytes.
template <class T>
inline void vbitsort(T* to, const T* values, const void* indexes, uint8_t repeats) {
  using namespace tilecheck::device;
  tilecheck_touch(AddressIn(values), repeats * 32 * sizeof(T), kRead | kBlockAligned, kNoBuffer);
  tilecheck_touch(AddressIn(indexes), repeats * 32 * sizeof(uint32_t), kRead | kBlockAligned, kNoBuffer);
  tilecheck_touch(AddressIn(to), repeats * 32 * 8, kWrite | kBlockAligned, kNoBuffer);
}
template <class T>
inline void vbs(T* to, const T* values, const void* indexes, uint64_t config) {
  vbitsort(to, values, indexes, config >> 56);
}

/// A merge may stop as soon as one of its lists runs out, so how much it writes depends on the values.
inline void vmrgsort4(void* to, const void*, uint64_t, uint64_t) {
  tilecheck_scatter(tilecheck::device::AddressIn(to));
}
