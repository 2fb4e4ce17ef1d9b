// The 950's masks. Only a mask's leading run of active bytes is followed, which is what loops over a count make. Any
// other mask has no byte that is known to be active, so a store under it is not checked.
#pragma once

#include "fakers/device/sdk/register_types.h"

namespace tilecheck::device {

constexpr vector_bool MaskOfBytes(uint64_t bytes) {
  return {static_cast<uint32_t>(bytes < kRegisterBytes ? bytes : kRegisterBytes)};
}

constexpr vector_bool MaskOfPattern(Pat pattern, uint32_t lane_bytes) {
  const auto number = static_cast<uint32_t>(pattern);
  if (pattern == Pat::ALL) return {kRegisterBytes};
  if (pattern <= Pat::VL4) return {number * lane_bytes};
  if (pattern <= Pat::VL128) return MaskOfBytes((8 << (number - static_cast<uint32_t>(Pat::VL8))) * lane_bytes);
  return {pattern == Pat::H ? kRegisterBytes / 2 : pattern == Pat::Q ? kRegisterBytes / 4 : 0};
}

/// Takes as many lanes as a register has, or as are left, from a count.
inline vector_bool TakeLanes(uint32_t& left, uint32_t lane_bytes) {
  const vector_bool mask = MaskOfBytes(uint64_t{left} * lane_bytes);
  left -= mask.active_bytes / lane_bytes;
  return mask;
}

}  // namespace tilecheck::device

#define TILECHECK_MASK_MAKERS(bits)                                                                               \
  inline vector_bool pset_b##bits(Pat pattern) { return tilecheck::device::MaskOfPattern(pattern, bits / 8); }    \
  inline vector_bool pge_b##bits(Pat pattern) { return pset_b##bits(pattern); }                                   \
  inline vector_bool plt_b##bits(uint32_t& left, Post) { return tilecheck::device::TakeLanes(left, bits / 8); }   \
  inline vector_bool movp_b##bits() { return {0}; }                                                               \
  inline void pintlv_b##bits(vector_bool& low, vector_bool& high, vector_bool, vector_bool) { low = high = {0}; } \
  inline void pdintlv_b##bits(vector_bool& low, vector_bool& high, vector_bool, vector_bool) { low = high = {0}; }
TILECHECK_EACH(TILECHECK_MASK_MAKERS, 8, 16, 32)

inline void pmov(vector_bool& to, vector_bool from, vector_bool mask = {tilecheck::device::kRegisterBytes}) {
  to = from.active_bytes < mask.active_bytes ? from : mask;
}
inline void pand(vector_bool& to, vector_bool a, vector_bool b, vector_bool mask) {
  pmov(to, a.active_bytes < b.active_bytes ? a : b, mask);
}
inline void ppack(vector_bool& to, vector_bool from, HiloPart part) {
  to = {part == HiloPart::Lower ? from.active_bytes / 2 : 0};
}
inline void punpack(vector_bool& to, vector_bool from, HiloPart part) {
  const uint32_t skipped = part == HiloPart::Lower ? 0 : tilecheck::device::kRegisterBytes / 2;
  to = tilecheck::device::MaskOfBytes(from.active_bytes > skipped ? 2 * (from.active_bytes - skipped) : 0);
}

/// An instruction whose first result is a mask that depends on values.
#define TILECHECK_COMPUTES_MASK(name)                   \
  template <class... Arguments>                         \
  inline void name(vector_bool& mask, Arguments&&...) { \
    mask = {0};                                         \
  }
#define TILECHECK_REGISTER_COMPARISON(name) TILECHECK_COMPUTES_MASK(vcmp_##name) TILECHECK_COMPUTES_MASK(vcmps_##name)
TILECHECK_EACH(TILECHECK_REGISTER_COMPARISON, eq, ge, gt, le, lt, ne)
TILECHECK_EACH(TILECHECK_COMPUTES_MASK, movvp, pld, pnot, por, psel, pxor)
