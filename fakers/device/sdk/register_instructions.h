// The loads and stores of the 950's vector registers, which are its only vector instructions that touch the UB.
#pragma once

#include "fakers/device/sdk/rearranging_instructions.h"
#include "fakers/device/sdk/register_arithmetic.h"

namespace tilecheck::device {

constexpr RegisterForm kWholeRegister{kRegisterBytes, kBlockBytes, true};
constexpr RegisterForm kUnalignedRegister{kRegisterBytes, 1, true};
/// For an access of which only the first byte is known.
constexpr RegisterForm kFirstByte{1, 1, false};

constexpr RegisterForm FormOf(Dist form) {
  switch (form) {
    case Dist::DIST_NORM: return kWholeRegister;
    case Dist::DIST_BRC_B8:
    case Dist::DIST_BRC_B16:
    case Dist::DIST_BRC_B32:
    case Dist::DIST_E2B_B16:
    case Dist::DIST_E2B_B32: return kFirstByte;
    case Dist::DIST_BLK: return {kBlockBytes, kBlockBytes, false};
    case Dist::DIST_US_B8:
    case Dist::DIST_US_B16:
    case Dist::DIST_UNPK_B8:
    case Dist::DIST_UNPK_B16:
    case Dist::DIST_UNPK_B32: return {kRegisterBytes / 2, kBlockBytes, true};
    case Dist::DIST_UNPK4_B8: return {kRegisterBytes / 4, kBlockBytes, true};
    case Dist::DIST_BDINTLV: return {2 * kRegisterBytes, kBlockBytes, false};
    default: return {2 * kRegisterBytes, kBlockBytes, true};
  }
}

template <class Register>
TILECHECK_ALWAYS_INLINE void LoadRegister(const Register& to, const void* address, RegisterForm form) {
  LanesOf(to) = tilecheck_load_register(AddressIn(address), form);
}

TILECHECK_ALWAYS_INLINE void StoreRegister(Lanes lanes, const void* address, DistVST form, vector_bool mask) {
  if (form >= DistVST::DIST_ONEPT_B8 && form <= DistVST::DIST_ONEPT_B32) {
    const uint64_t bytes = 1 << (static_cast<int>(form) - static_cast<int>(DistVST::DIST_ONEPT_B8));
    return tilecheck_store_register(AddressIn(address), bytes, kUnalignedRegister, lanes);
  }
  if (form > DistVST::DIST_PK4_B32) return tilecheck_scatter(AddressIn(address));
  const bool halves = form == DistVST::DIST_PK_B16 || form == DistVST::DIST_PK_B32 || form == DistVST::DIST_PK_B64;
  const uint16_t packing = form == DistVST::DIST_PK4_B32 ? 4 : halves ? 2 : 1;
  const RegisterForm packed{static_cast<uint16_t>(kRegisterBytes / packing), kBlockBytes, true};
  tilecheck_store_register(AddressIn(address), mask.active_bytes / packing, packed, lanes);
}

/// Where an access with an offset goes. With a post-update it goes to the pointer itself, which then moves on.
template <class T>
TILECHECK_ALWAYS_INLINE T* Advance(T*& pointer, int64_t bytes, Post post) {
  T* const before = pointer;
  T* const after = reinterpret_cast<T*>(AddressIn(pointer) + bytes);
  if (post == Post::NO_POST_UPDATE_VALUE) return after;
  pointer = after;
  return before;
}

/// The blocks of a register go a stride apart. `config` holds that stride above bit 16, and an offset below it.
template <class T>
inline LocalRows BlocksAt(T*& pointer, uint32_t config, vector_bool mask, Post post) {
  const uint64_t address = AddressIn(Advance(pointer, static_cast<int16_t>(config) * int64_t{kBlockBytes}, post));
  return {address,
          kBlockBytes,
          kNoBuffer,
          kBlockBytes,
          (mask.active_bytes + kBlockBytes - 1) / kBlockBytes,
          (config >> 16) * kBlockBytes};
}

inline Lanes LoadBlocks(const LocalRows& blocks) {
  if (blocks.count == 0) return {};
  if (blocks.stride == kBlockBytes) return tilecheck_load_register(blocks.address, kWholeRegister);
  Rearrange({}, blocks);
  return tilecheck_load_register(blocks.address, kFirstByte);
}

inline void StoreBlocks(const LocalRows& blocks, Lanes lanes) {
  if (blocks.count == 0) return tilecheck_scatter(blocks.address);
  if (blocks.stride != kBlockBytes) return Rearrange(blocks, {});
  tilecheck_store_register(blocks.address, blocks.count * kBlockBytes, kWholeRegister, lanes);
}

}  // namespace tilecheck::device

template <class Register, class T>
TILECHECK_ALWAYS_INLINE void vlds(const Register& to, T* from, int32_t offset, Dist form) {
  tilecheck::device::LoadRegister(to, from + offset, tilecheck::device::FormOf(form));
}
template <class Register, class T>
TILECHECK_ALWAYS_INLINE void vlds(const Register& to, T*& from, int32_t offset, Dist form, Post post) {
  vlds(to, tilecheck::device::Advance(from, offset * int64_t{sizeof(T)}, post), 0, form);
}
template <class Register, class Second, class T>
TILECHECK_ALWAYS_INLINE void vlds(const Register& first, const Second& second, T* from, int32_t offset, Dist form) {
  vlds(first, from, offset, form);
  tilecheck::device::LanesOf(second) = tilecheck::device::LanesOf(first);
}
template <class Register, class Second, class T>
TILECHECK_ALWAYS_INLINE void vlds(const Register& first, const Second& second, T*& from, int32_t offset, Dist form,
                                  Post post) {
  vlds(first, second, tilecheck::device::Advance(from, offset * int64_t{sizeof(T)}, post), 0, form);
}

template <class Register, class T>
TILECHECK_ALWAYS_INLINE void vsts(const Register& from, T* to, int32_t offset, DistVST form, vector_bool mask) {
  tilecheck::device::StoreRegister(tilecheck::device::LanesOf(from), to + offset, form, mask);
}
template <class Register, class T>
TILECHECK_ALWAYS_INLINE void vsts(const Register& from, T*& to, int32_t offset, DistVST form, vector_bool mask,
                                  Post post) {
  vsts(from, tilecheck::device::Advance(to, offset * int64_t{sizeof(T)}, post), 0, form, mask);
}
/// Interleaving stores both registers whole, whatever the mask.
template <class Register, class Second, class T>
TILECHECK_ALWAYS_INLINE void vsts(const Register& first, const Second&, T* to, int32_t offset, DistVST, vector_bool) {
  using namespace tilecheck::device;
  tilecheck_store_register(AddressIn(to + offset), 2 * kRegisterBytes, {2 * kRegisterBytes, kBlockBytes, false},
                           Mixed(first));
}

template <class Register, class T>
TILECHECK_ALWAYS_INLINE void vsldb(const Register& to, T*& from, uint32_t config, vector_bool mask, Post post) {
  using namespace tilecheck::device;
  LanesOf(to) = LoadBlocks(BlocksAt(from, config, mask, post));
}
template <class Register, class T>
TILECHECK_ALWAYS_INLINE void vsldb(const Register& to, T* from, uint32_t config, vector_bool mask) {
  vsldb(to, from, config, mask, NO_POST_UPDATE);
}
template <class Register, class T>
TILECHECK_ALWAYS_INLINE void vsstb(const Register& from, T*& to, uint32_t config, vector_bool mask, Post post) {
  using namespace tilecheck::device;
  StoreBlocks(BlocksAt(to, config, mask, post), LaneWise(from, mask));
}
template <class Register, class T>
TILECHECK_ALWAYS_INLINE void vsstb(const Register& from, T* to, uint32_t config, vector_bool mask) {
  vsstb(from, to, config, mask, NO_POST_UPDATE);
}

// Unaligned accesses. A store is taken to write its elements at once, so flushing what is left over adds nothing.

template <class Register, class T>
TILECHECK_ALWAYS_INLINE void vldus(const Register& to, vector_align&, T* from) {
  tilecheck::device::LoadRegister(to, from, tilecheck::device::kUnalignedRegister);
}
template <class Register, class T>
TILECHECK_ALWAYS_INLINE void vldus(const Register& to, vector_align& rest, T*& from, uint32_t count, Post post) {
  vldus(to, rest, tilecheck::device::Advance(from, count * sizeof(T), post));
}
template <class Register, class T>
TILECHECK_ALWAYS_INLINE void vstus(vector_align&, uint32_t count, const Register& from, T*& to, Post post) {
  using namespace tilecheck::device;
  if (count != 0) tilecheck_store_register(AddressIn(to), count * sizeof(T), kUnalignedRegister, LanesOf(from));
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
  tilecheck_store_register(AddressIn(to) + offset, kRegisterBytes / (form == Dist::DIST_NORM ? 8 : 16),
                           kUnalignedRegister, {});
}
template <class T>
inline void psts(vector_bool mask, T*& to, int32_t offset, Dist form, Post post) {
  psts(mask, tilecheck::device::Advance(to, offset, post), 0, form);
}
template <class T>
inline void pstu(vector_align&, vector_bool, T*& to) {
  using namespace tilecheck::device;
  constexpr uint64_t kBytes = kRegisterBytes / sizeof(T) / 8;
  tilecheck_store_register(AddressIn(Advance(to, kBytes, POST_UPDATE)), kBytes, kUnalignedRegister, {});
}

// Accesses at offsets that the model does not know: those from an address register, from a register of indexes, or
// from a count of selected lanes. They are not checked.

namespace tilecheck::device {

template <class Argument>
TILECHECK_ALWAYS_INLINE void ScatterIfPointer(const Argument& argument) {
  if constexpr (std::is_pointer_v<Argument>) tilecheck_scatter(AddressIn(argument));
}

}  // namespace tilecheck::device

#define TILECHECK_STORES_SOMEWHERE(name)                        \
  template <class... Arguments>                                 \
  TILECHECK_ALWAYS_INLINE void name(Arguments&&... arguments) { \
    (::tilecheck::device::ScatterIfPointer(arguments), ...);    \
  }
#define TILECHECK_ADDRESS_MAKER(bits)             \
  template <class... Strides>                     \
  inline vector_address vag_b##bits(Strides...) { \
    return {};                                    \
  }
TILECHECK_EACH(TILECHECK_ADDRESS_MAKER, 8, 16, 32)
TILECHECK_EACH(TILECHECK_STORES_SOMEWHERE, pst, vscatter, vst, vsta, vstar, vstu, vstur)
TILECHECK_EACH(TILECHECK_MIXING, vgather2, vgather2_bc, vgatherb, vldu)
TILECHECK_EACH(TILECHECK_NO_MEMORY, vlda, vldas)

/// The offset starts at 0, so the first byte is read in any case.
template <class Register, class T>
TILECHECK_ALWAYS_INLINE void vld(const Register& to, T* from, vector_address, Dist) {
  tilecheck::device::LoadRegister(to, from, tilecheck::device::kFirstByte);
}
template <class Register, class Second, class T>
TILECHECK_ALWAYS_INLINE void vld(const Register& first, const Second& second, T* from, vector_address offset,
                                 Dist form) {
  vld(first, from, offset, form);
  tilecheck::device::LanesOf(second) = tilecheck::device::LanesOf(first);
}
