// The 950's instructions from registers to registers. They compute no values. They only pass on where the lanes came
// from, and which of them are junk (see Lanes in fakers/device/machine/calls.h), which takes no call into the model.
#pragma once

#include "fakers/device/sdk/mask_instructions.h"

#define TILECHECK_ALWAYS_INLINE __attribute__((always_inline, nodebug)) inline

namespace tilecheck::device {

/// The SDK passes a register as any of its types, or inside a RegTensor. No other argument is a class of that size.
template <class T>
constexpr bool kIsRegister = std::is_class_v<T> && sizeof(T) >= sizeof(Lanes);

template <class Register>
TILECHECK_ALWAYS_INLINE Lanes& LanesOf(const Register& data) {
  return *(Lanes*)&data;
}

/// What an instruction's arguments come to, lane by lane. A lane that is masked off is no junk.
struct LaneSum {
  uint64_t origin = 0;
  uint64_t junk = 0;
  uint64_t active = Lanes::kJunkBits;

  template <class Argument>
  TILECHECK_ALWAYS_INLINE void Add(const Argument& argument) {
    if constexpr (kIsRegister<Argument>) {
      origin += LanesOf(argument).origin;
      junk |= LanesOf(argument).flags;
    } else if constexpr (std::is_same_v<Argument, vector_bool>) {
      active = (uint64_t{1} << (argument.active_bytes / 8 & 63)) - 1;
    }
  }
};

template <class... Arguments>
TILECHECK_ALWAYS_INLINE Lanes LaneWise(const Arguments&... arguments) {
  LaneSum sum;
  (sum.Add(arguments), ...);
  return {sum.origin, sum.junk & sum.active & Lanes::kJunkBits};
}

/// Where a result's lane need not come from the same lane of each source, junk is not followed.
template <class... Arguments>
TILECHECK_ALWAYS_INLINE Lanes Mixed(const Arguments&... arguments) {
  return {LaneWise(arguments...).origin, 0};
}

/// The result is in the first lanes, and any active lane can spoil it.
template <class... Arguments>
TILECHECK_ALWAYS_INLINE Lanes Reduced(const Arguments&... arguments) {
  const Lanes all = LaneWise(arguments...);
  return {all.origin & ~uint64_t{UINT32_MAX}, all.flags != 0};
}

/// Every lane gets a scalar, or one lane of a register.
template <class From, class... Rest>
TILECHECK_ALWAYS_INLINE Lanes Repeated(const From& from, const Rest&...) {
  if constexpr (kIsRegister<From>) {
    return {LanesOf(from).origin & ~uint64_t{UINT32_MAX}, 0};
  } else {
    return {ScalarBits(from) << 32, Lanes::kFilled | uint64_t{RealBytesOf(from)} << Lanes::kRealBytesShift};
  }
}

}  // namespace tilecheck::device

#define TILECHECK_REGISTER_INSTRUCTION(name, Result)                                \
  template <auto..., class To, class... Arguments>                                  \
  TILECHECK_ALWAYS_INLINE void name(const To& to, const Arguments&... arguments) {  \
    if constexpr (::tilecheck::device::kIsRegister<To>)                             \
      ::tilecheck::device::LanesOf(to) = ::tilecheck::device::Result(arguments...); \
  }
#define TILECHECK_LANE_WISE(name) TILECHECK_REGISTER_INSTRUCTION(name, LaneWise)
#define TILECHECK_MIXING(name) TILECHECK_REGISTER_INSTRUCTION(name, Mixed)
#define TILECHECK_REDUCING(name) TILECHECK_REGISTER_INSTRUCTION(name, Reduced)
#define TILECHECK_REPEATING(name) TILECHECK_REGISTER_INSTRUCTION(name, Repeated)
/// The destination is a source too.
#define TILECHECK_ACCUMULATING(name)                                                    \
  template <auto..., class To, class... Arguments>                                      \
  TILECHECK_ALWAYS_INLINE void name(const To& to, const Arguments&... arguments) {      \
    ::tilecheck::device::LanesOf(to) = ::tilecheck::device::LaneWise(to, arguments...); \
  }
#define TILECHECK_TWO_RESULTS(name)                                                                            \
  template <auto..., class First, class Second, class... Arguments>                                            \
  TILECHECK_ALWAYS_INLINE void name(const First& first, const Second& second, const Arguments&... arguments) { \
    ::tilecheck::device::LanesOf(first) = ::tilecheck::device::LanesOf(second) =                               \
        ::tilecheck::device::Mixed(arguments...);                                                              \
  }
/// The first result is a mask of carries, which depends on values.
#define TILECHECK_WITH_CARRY(name)                                                                     \
  template <class To, class... Arguments>                                                              \
  TILECHECK_ALWAYS_INLINE void name(vector_bool& carry, const To& to, const Arguments&... arguments) { \
    ::tilecheck::device::LanesOf(to) = ::tilecheck::device::Mixed(arguments...);                       \
    carry = {0};                                                                                       \
  }

TILECHECK_EACH(TILECHECK_LANE_WISE, vabs, vabsdif, vadd, vadds, vcvt, vdiv, vexp, vexpdif)
TILECHECK_EACH(TILECHECK_LANE_WISE, vln, vlrelu, vmax, vmaxs, vmin, vmins, vmov, vmul)
TILECHECK_EACH(TILECHECK_LANE_WISE, vmuls, vmulscvt, vneg, vnot, vprelu, vrelu, vshl, vshls)
TILECHECK_EACH(TILECHECK_LANE_WISE, vshr, vshrs, vsqrt, vsub, vtrc)
TILECHECK_EACH(TILECHECK_ACCUMULATING, vaxpy, vmadd, vmula)
TILECHECK_EACH(TILECHECK_REDUCING, vcadd, vcmax, vcmin)
TILECHECK_EACH(TILECHECK_REPEATING, vbr, vdup)
TILECHECK_EACH(TILECHECK_MIXING, chistv2, dhistv2, vand, vcgadd, vcgmax, vcgmin, vci, vcpadd)
TILECHECK_EACH(TILECHECK_MIXING, vcvt_f162s4, vcvt_s162s4, vcvt_s42bf16, vcvt_s42f16, vcvt_s42s16, vor, vpack, vsel)
TILECHECK_EACH(TILECHECK_MIXING, vselr, vsqz, vunpack, vusqz, vxor)
TILECHECK_EACH(TILECHECK_TWO_RESULTS, vdintlv, vintlv, vmull)
TILECHECK_EACH(TILECHECK_WITH_CARRY, vaddc, vaddcs, vsubc, vsubcs)
TILECHECK_EACH(TILECHECK_NO_MEMORY, mem_bar, sprclr)
