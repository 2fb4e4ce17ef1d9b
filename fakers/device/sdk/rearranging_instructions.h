// The transposes and sorts, which both chips have.
#pragma once

#include "fakers/device/common/copies.h"

/// Each of these registers holds eight UB addresses.
enum ub_addr8_t { VA0, VA1, VA2, VA3, VA4, VA5, VA6, VA7 };

namespace tilecheck::device {

struct AddressList {
  uint64_t addresses[8];
  bool known;
};

inline AddressList address_lists[8];

/// The sixteen addresses that two neighbouring registers hold.
inline void ReadListed(ub_addr8_t first, uint64_t (&addresses)[16]) {
  for (int i = 0; i < 16; ++i) {
    const AddressList& list = address_lists[first + i / 8];
    if (!list.known) tilecheck_unmodelled("a transpose whose addresses are read from the UB");
    addresses[i] = list.addresses[i % 8];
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
  uint64_t targets[16];
  uint64_t sources[16];
  tilecheck::device::ReadListed(to, targets);
  tilecheck::device::ReadListed(from, sources);
  tilecheck_transpose(targets, sources, repeats, to_stride, from_stride);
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
  Rearrange({AddressIn(to), 512}, {AddressIn(from), 512});
}

/// Each repeat sorts 32 values with their indexes into 32 records of 8 bytes.
template <class T>
inline void vbitsort(T* to, const T* values, const void* indexes, uint8_t repeats) {
  using namespace tilecheck::device;
  const uint64_t count = repeats * 32;
  Rearrange({}, {AddressIn(indexes), count * sizeof(uint32_t)});
  Rearrange({AddressIn(to), count * 8}, {AddressIn(values), count * sizeof(T)});
}
template <class T>
inline void vbs(T* to, const T* values, const void* indexes, uint64_t config) {
  vbitsort(to, values, indexes, config >> 56);
}

/// A merge may stop as soon as one of its lists runs out, so how much it writes depends on the values.
inline void vmrgsort4(void* to, const void*, uint64_t, uint64_t) {
  tilecheck_scatter(tilecheck::device::AddressIn(to));
}
