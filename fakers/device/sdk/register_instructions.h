// The vector instructions of the 950. They compute in registers, so only loads and stores touch the UB.
#pragma once

#include "fakers/device/sdk/mask_instructions.h"
#include "fakers/device/sdk/rearranging_instructions.h"

namespace tilecheck::device {

/// A load takes a whole register whatever the mask, and may run past its buffer. So only its alignment is checked.
inline void CheckLoad(const void* address, Dist form) {
  const bool one_element = form >= Dist::DIST_BRC_B8 && form <= Dist::DIST_BRC_B32;
  const bool needs_block = !one_element && form != Dist::DIST_E2B_B16 && form != Dist::DIST_E2B_B32;
  if (needs_block && AddressIn(address) % kBlockBytes != 0) {
    tilecheck_touch(AddressIn(address), 1, kRead | kBlockAligned, kNoBuffer);
  }
}

inline void StoreRegister(const void* address, DistVST form, vector_bool mask) {
  if (form >= DistVST::DIST_ONEPT_B8 && form <= DistVST::DIST_ONEPT_B32) {
    const uint64_t bytes = 1 << (static_cast<int>(form) - static_cast<int>(DistVST::DIST_ONEPT_B8));
    return tilecheck_touch(AddressIn(address), bytes, kWrite, kNoBuffer);
  }
  uint64_t bytes = mask.active_bytes;
  if (form == DistVST::DIST_PK_B16 || form == DistVST::DIST_PK_B32 || form == DistVST::DIST_PK_B64) bytes /= 2;
  if (form == DistVST::DIST_PK4_B32) bytes /= 4;
  if (bytes == 0 || form > DistVST::DIST_PK4_B32) return tilecheck_scatter(AddressIn(address));
  tilecheck_touch(AddressIn(address), bytes, kWrite | kBlockAligned, kNoBuffer);
}

/// Where an access with an offset goes. With a post-update it goes to the pointer itself, which then moves on.
template <class T>
inline T* Advance(T*& pointer, int64_t bytes, Post post) {
  T* const before = pointer;
  T* const after = reinterpret_cast<T*>(AddressIn(pointer) + bytes);
  if (post == Post::NO_POST_UPDATE_VALUE) return after;
  pointer = after;
  return before;
}

/// The blocks of a register go a stride apart. `config` holds that stride above bit 16, and an offset below it.
template <class T>
inline void TouchBlocks(T*& pointer, uint32_t config, vector_bool mask, Post post, uint32_t flags) {
  const uint64_t address = AddressIn(Advance(pointer, static_cast<int16_t>(config) * int64_t{kBlockBytes}, post));
  if (mask.active_bytes == 0) return flags == kWrite ? tilecheck_scatter(address) : void();
  const uint64_t last_block = (mask.active_bytes - 1) / kBlockBytes;
  tilecheck_touch(address, (last_block * (config >> 16) + 1) * kBlockBytes, flags | kBlockAligned, kNoBuffer);
}

}  // namespace tilecheck::device

template <class Register, class T>
inline void vlds(Register&&, T* from, int32_t offset, Dist form) {
  tilecheck::device::CheckLoad(from + offset, form);
}
template <class Register, class T>
inline void vlds(Register&&, T*& from, int32_t offset, Dist form, Post post) {
  using namespace tilecheck::device;
  CheckLoad(Advance(from, offset * int64_t{sizeof(T)}, post), form);
}
template <class Register, class Second, class T>
inline void vlds(Register&& first, Second&&, T* from, int32_t offset, Dist form) {
  vlds(first, from, offset, form);
}
template <class Register, class Second, class T>
inline void vlds(Register&& first, Second&&, T*& from, int32_t offset, Dist form, Post post) {
  vlds(first, from, offset, form, post);
}

template <class Register, class T>
inline void vsts(Register&&, T* to, int32_t offset, DistVST form, vector_bool mask) {
  tilecheck::device::StoreRegister(to + offset, form, mask);
}
template <class Register, class T>
inline void vsts(Register&&, T*& to, int32_t offset, DistVST form, vector_bool mask, Post post) {
  using namespace tilecheck::device;
  StoreRegister(Advance(to, offset * int64_t{sizeof(T)}, post), form, mask);
}
/// Interleaving stores both registers whole, whatever the mask.
template <class Register, class Second, class T>
inline void vsts(Register&&, Second&&, T* to, int32_t offset, DistVST, vector_bool) {
  using namespace tilecheck::device;
  tilecheck_touch(AddressIn(to + offset), 2 * kRegisterBytes, kWrite | kBlockAligned, kNoBuffer);
}

template <class Register, class T>
inline void vsldb(Register&&, T* from, uint32_t config, vector_bool mask) {
  tilecheck::device::TouchBlocks(from, config, mask, NO_POST_UPDATE, tilecheck::device::kRead);
}
template <class Register, class T>
inline void vsldb(Register&&, T*& from, uint32_t config, vector_bool mask, Post post) {
  tilecheck::device::TouchBlocks(from, config, mask, post, tilecheck::device::kRead);
}
template <class Register, class T>
inline void vsstb(Register&&, T* to, uint32_t config, vector_bool mask) {
  tilecheck::device::TouchBlocks(to, config, mask, NO_POST_UPDATE, tilecheck::device::kWrite);
}
template <class Register, class T>
inline void vsstb(Register&&, T*& to, uint32_t config, vector_bool mask, Post post) {
  tilecheck::device::TouchBlocks(to, config, mask, post, tilecheck::device::kWrite);
}

// Unaligned accesses. A store is taken to write its elements at once, so flushing what is left over adds nothing.

template <class Register, class T>
inline void vldus(Register&&, vector_align&, T*) {}
template <class Register, class T>
inline void vldus(Register&&, vector_align&, T*& from, uint32_t count, Post post) {
  tilecheck::device::Advance(from, count * sizeof(T), post);
}
template <class Register, class T>
inline void vstus(vector_align&, uint32_t count, Register&&, T*& to, Post post) {
  using namespace tilecheck::device;
  tilecheck_touch(AddressIn(to), count * sizeof(T), kWrite, kNoBuffer);
  Advance(to, count * sizeof(T), post);
}
template <class T>
inline void vstas(vector_align&, T*, int32_t) {}
template <class T>
inline void vstas(vector_align&, T*& to, int32_t count, Post post) {
  tilecheck::device::Advance(to, count * int64_t{sizeof(T)}, post);
}

// A mask in the UB has a bit for each byte of a register, and offsets to it are in bytes.

template <class T>
inline void plds(vector_bool& mask, T*, int32_t, Dist) {
  mask = {0};
}
template <class T>
inline void plds(vector_bool& mask, T*& from, int32_t offset, Dist, Post post) {
  mask = {0};
  tilecheck::device::Advance(from, offset, post);
}
template <class T>
inline void psts(vector_bool, T* to, int32_t offset, Dist form) {
  using namespace tilecheck::device;
  tilecheck_touch(AddressIn(to) + offset, kRegisterBytes / (form == Dist::DIST_NORM ? 8 : 16), kWrite, kNoBuffer);
}
template <class T>
inline void psts(vector_bool mask, T*& to, int32_t offset, Dist form, Post post) {
  psts(mask, tilecheck::device::Advance(to, offset, post), 0, form);
}
template <class T>
inline void pstu(vector_align&, vector_bool, T*& to) {
  using namespace tilecheck::device;
  constexpr uint64_t kBytes = kRegisterBytes / sizeof(T) / 8;
  tilecheck_touch(AddressIn(Advance(to, kBytes, POST_UPDATE)), kBytes, kWrite, kNoBuffer);
}

// Accesses at offsets that the model does not know: those from an address register, from a register of indexes, or
// from a count of selected lanes. They are not checked.

namespace tilecheck::device {

template <class Argument>
inline void ScatterIfPointer(const Argument& argument) {
  if constexpr (std::is_pointer_v<Argument>) tilecheck_scatter(AddressIn(argument));
}

}  // namespace tilecheck::device

#define TILECHECK_STORES_SOMEWHERE(name)                     \
  template <class... Arguments>                              \
  inline void name(Arguments&&... arguments) {               \
    (::tilecheck::device::ScatterIfPointer(arguments), ...); \
  }
#define TILECHECK_ADDRESS_MAKER(bits)             \
  template <class... Strides>                     \
  inline vector_address vag_b##bits(Strides...) { \
    return {};                                    \
  }
TILECHECK_EACH(TILECHECK_ADDRESS_MAKER, 8, 16, 32)
TILECHECK_EACH(TILECHECK_STORES_SOMEWHERE, pst, vscatter, vst, vsta, vstar, vstu, vstur)
TILECHECK_EACH(TILECHECK_NO_MEMORY, vgather2, vgather2_bc, vgatherb, vld, vlda, vldas, vldu)

// From registers to registers.
TILECHECK_EACH(TILECHECK_NO_MEMORY, chistv2, dhistv2, mem_bar, sprclr, vabs, vabsdif, vadd, vadds)
TILECHECK_EACH(TILECHECK_NO_MEMORY, vand, vaxpy, vbr, vcadd, vcgadd, vcgmax, vcgmin, vci)
TILECHECK_EACH(TILECHECK_NO_MEMORY, vcmax, vcmin, vcpadd, vcvt, vcvt_f162s4, vcvt_s162s4, vcvt_s42bf16, vcvt_s42f16)
TILECHECK_EACH(TILECHECK_NO_MEMORY, vcvt_s42s16, vdintlv, vdiv, vdup, vexp, vexpdif, vintlv, vln)
TILECHECK_EACH(TILECHECK_NO_MEMORY, vlrelu, vmadd, vmax, vmaxs, vmin, vmins, vmov, vmul)
TILECHECK_EACH(TILECHECK_NO_MEMORY, vmula, vmull, vmuls, vmulscvt, vneg, vnot, vor, vpack)
TILECHECK_EACH(TILECHECK_NO_MEMORY, vprelu, vrelu, vsel, vselr, vshl, vshls, vshr, vshrs)
TILECHECK_EACH(TILECHECK_NO_MEMORY, vsqrt, vsqz, vsub, vtrc, vunpack, vusqz, vxor)
