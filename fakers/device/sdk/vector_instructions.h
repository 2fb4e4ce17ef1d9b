// The vector instructions of the 910B and the 910_93, which work from the UB to the UB. vector_reach.h explains their
// repeats and strides.
#pragma once

#include "fakers/device/common/vector_reach.h"
#include "fakers/device/sdk/rearranging_instructions.h"
#include "fakers/device/sdk/scalar_instructions.h"

// The SDK names the 950's registers on every chip.
struct vector_bool {};
struct vector_align {};
struct vector_address {};

enum Order_t { VALUE_INDEX, INDEX_VALUE, ONLY_VALUE, ONLY_INDEX };

namespace tilecheck::device {

/// The SDK passes 4-bit elements through a pointer to void.
template <class T>
constexpr uint64_t kBitsOf = std::is_void_v<T> ? 4 : 8 * sizeof(std::conditional_t<std::is_void_v<T>, char, T>);

inline Repeats CurrentRepeats(uint8_t count, uint64_t bits, uint64_t other_bits = 0) {
  const uint64_t widest = bits > other_bits ? bits : other_bits;
  if ((registers.control & SpecialRegisters::kCounterMode) != 0) return Repeats::OfElements(registers.mask_low, widest);
  return Repeats::OfMask(count, registers.mask_high, registers.mask_low, widest);
}

template <class T>
inline void TouchVector(T* address, const Repeats& repeats, uint16_t block_stride, uint16_t repeat_stride,
                        uint32_t flags) {
  TouchOperand({AddressIn(address), kBitsOf<T>, block_stride, repeat_stride}, repeats, flags);
}

template <class To, class From>
inline void OneSource(To* to, From* from, uint8_t count, uint16_t to_block, uint16_t from_block, uint16_t to_repeat,
                      uint16_t from_repeat, bool = false, bool = false) {
  const Repeats repeats = CurrentRepeats(count, kBitsOf<To>, kBitsOf<From>);
  TouchVector(from, repeats, from_block, from_repeat, kRead);
  TouchVector(to, repeats, to_block, to_repeat, kWrite);
}

/// In counter mode a copy, unlike the rest, still repeats: the mask counts the elements of each repeat.
template <class T>
inline void CopyRows(T* to, T* from, uint8_t count, uint16_t to_block, uint16_t from_block, uint16_t to_repeat,
                     uint16_t from_repeat) {
  const bool counts = (registers.control & SpecialRegisters::kCounterMode) != 0;
  const Repeats repeats = counts ? Repeats::OfRows(count, registers.mask_low) : CurrentRepeats(count, kBitsOf<T>);
  TouchVector(from, repeats, from_block, from_repeat, kRead);
  TouchVector(to, repeats, to_block, to_repeat, kWrite);
}

template <class To, class From, class Scalar, class... Strides>
inline void SourceAndScalar(To* to, From* from, Scalar, Strides... strides) {
  OneSource(to, from, strides...);
}

template <class To, class A, class B>
inline void TwoSources(To* to, A* a, B* b, uint8_t count, uint16_t to_block, uint16_t a_block, uint16_t b_block,
                       uint16_t to_repeat, uint16_t a_repeat, uint16_t b_repeat, bool = false) {
  TouchVector(b, CurrentRepeats(count, kBitsOf<To>, kBitsOf<A>), b_block, b_repeat, kRead);
  OneSource(to, a, count, to_block, a_block, to_repeat, a_repeat);
}

/// A comparison writes one bit for each lane, and its repeats lie end to end.
template <class T, class Scalar>
inline void CompareWithScalar(void* to, T* from, Scalar, uint8_t count, uint16_t, uint16_t from_block, uint16_t,
                              uint16_t from_repeat) {
  const Repeats repeats = CurrentRepeats(count, kBitsOf<T>);
  TouchVector(from, repeats, from_block, from_repeat, kRead);
  tilecheck_touch(AddressIn(to), repeats.count * kRepeatBits / kBitsOf<T> / 8, kWrite, kNoBuffer);
}

template <class T>
inline void CompareVectors(void* to, T* a, T* b, uint8_t count, uint16_t, uint16_t a_block, uint16_t b_block, uint16_t,
                           uint16_t a_repeat, uint16_t b_repeat) {
  TouchVector(b, CurrentRepeats(count, kBitsOf<T>), b_block, b_repeat, kRead);
  CompareWithScalar(to, a, 0, count, 0, a_block, 0, a_repeat);
}

/// The result goes to a register.
template <class T>
inline void CompareIntoRegister(T* a, T* b, uint8_t count, uint16_t, uint16_t a_block, uint16_t b_block, uint16_t,
                                uint16_t a_repeat, uint16_t b_repeat) {
  const Repeats repeats = CurrentRepeats(count, kBitsOf<T>);
  TouchVector(a, repeats, a_block, a_repeat, kRead);
  TouchVector(b, repeats, b_block, b_repeat, kRead);
}

/// Each repeat gives up to `results` elements, and the stride of the destination counts in that many.
template <class T>
inline void Reduce(T* to, T* from, uint8_t count, uint16_t to_repeat, uint16_t from_block, uint16_t from_repeat,
                   uint64_t results, uint64_t lanes_per_result = 0) {
  const Repeats repeats = CurrentRepeats(count, kBitsOf<T>);
  TouchVector(from, repeats, from_block, from_repeat, kRead);
  const uint64_t written = lanes_per_result == 0 ? results : (repeats.last_lanes - 1) / lanes_per_result + 1;
  TouchResults(AddressIn(to), repeats, written * sizeof(T), to_repeat * results * sizeof(T));
}

template <class T>
inline void ReduceBlocks(T* to, T* from, uint8_t count, uint16_t to_repeat, uint16_t from_block, uint16_t from_repeat) {
  Reduce(to, from, count, to_repeat, from_block, from_repeat, 8, kBlockBytes / sizeof(T));
}

template <class T>
inline void ReduceToExtreme(T* to, T* from, uint8_t count, uint16_t to_repeat, uint16_t from_block,
                            uint16_t from_repeat, Order_t order) {
  const uint64_t results = order == ONLY_VALUE ? 1 : order == ONLY_INDEX ? sizeof(uint32_t) / sizeof(T) : 2;
  Reduce(to, from, count, to_repeat, from_block, from_repeat, results);
}

/// For an instruction whose writes follow no simple pattern.
template <class... Rest>
inline void WritesFrom(void* to, Rest...) {
  tilecheck_scatter(AddressIn(to));
}

}  // namespace tilecheck::device

#define TILECHECK_INSTRUCTION(name, Model)    \
  template <class... Arguments>               \
  inline void name(Arguments... arguments) {  \
    ::tilecheck::device::Model(arguments...); \
  }
#define TILECHECK_ONE_SOURCE(name) TILECHECK_INSTRUCTION(name, OneSource)
#define TILECHECK_SOURCE_AND_SCALAR(name) TILECHECK_INSTRUCTION(name, SourceAndScalar)
#define TILECHECK_TWO_SOURCES(name) TILECHECK_INSTRUCTION(name, TwoSources)
#define TILECHECK_IRREGULAR(name) TILECHECK_INSTRUCTION(name, WritesFrom)
#define TILECHECK_COMPARISON(name)                        \
  TILECHECK_INSTRUCTION(vcmp_##name, CompareIntoRegister) \
  TILECHECK_INSTRUCTION(vcmpv_##name, CompareVectors)     \
  TILECHECK_INSTRUCTION(vcmpvs_##name, CompareWithScalar)
/// A conversion has a form for each rounding mode, named by a last letter.
#define TILECHECK_CONVERSION(types)      \
  TILECHECK_ONE_SOURCE(vconv_##types)    \
  TILECHECK_ONE_SOURCE(vconv_##types##a) \
  TILECHECK_ONE_SOURCE(vconv_##types##c) \
  TILECHECK_ONE_SOURCE(vconv_##types##f) \
  TILECHECK_ONE_SOURCE(vconv_##types##o) TILECHECK_ONE_SOURCE(vconv_##types##r) TILECHECK_ONE_SOURCE(vconv_##types##z)

TILECHECK_EACH(TILECHECK_ONE_SOURCE, vabs, vexp, vln, vnot, vrec, vrelu, vrsqrt)
TILECHECK_EACH(TILECHECK_ONE_SOURCE, vsqrt, vconv_deq)
TILECHECK_EACH(TILECHECK_CONVERSION, bf162f32, bf162s32, f162f32, f162s16, f162s32, f162s4, f162s8, f162u8)
TILECHECK_EACH(TILECHECK_CONVERSION, f322bf16, f322f16, f322f32, f322s16, f322s32, f322s64, s162f16, s162f32)
TILECHECK_EACH(TILECHECK_CONVERSION, s322f32, s322s16, s322s64, s42f16, s642f32, s642s32, s82f16, u82f16)
TILECHECK_EACH(TILECHECK_SOURCE_AND_SCALAR, vadds, vaxpy, vlrelu, vmaxs, vmins, vmuls, vshl, vshr)
TILECHECK_EACH(TILECHECK_TWO_SOURCES, vadd, vaddrelu, vand, vdiv, vmadd, vmaddrelu, vmax, vmin)
TILECHECK_EACH(TILECHECK_TWO_SOURCES, vmla, vmul, vor, vsub, vsubrelu, vaddreluconv_f162s8, vaddreluconv_f322f16,
               vaddreluconv_s162s8)
TILECHECK_EACH(TILECHECK_TWO_SOURCES, vmulconv_f162s8, vmulconv_f162u8, vsubreluconv_f162s8, vsubreluconv_f322f16,
               vsubreluconv_s162s8)
TILECHECK_EACH(TILECHECK_COMPARISON, eq, ge, gt, le, lt, ne)
TILECHECK_EACH(TILECHECK_IRREGULAR, vconv_deqs162b8h, vconv_deqs162b8l, vconv_vdeqs162b8h, vconv_vdeqs162b8l, vgatherb,
               vreducev2)
TILECHECK_INSTRUCTION(vcopy, CopyRows)
TILECHECK_INSTRUCTION(vcgadd, ReduceBlocks)
TILECHECK_INSTRUCTION(vcgmax, ReduceBlocks)
TILECHECK_INSTRUCTION(vcgmin, ReduceBlocks)
TILECHECK_INSTRUCTION(vcmax, ReduceToExtreme)
TILECHECK_INSTRUCTION(vcmin, ReduceToExtreme)
TILECHECK_NO_MEMORY(set_cmpmask)

template <class T>
inline void vcadd(T* to, T* from, uint8_t count, uint16_t to_repeat, uint16_t from_block, uint16_t from_repeat,
                  bool into_register) {
  using namespace tilecheck::device;
  if (into_register) return TouchVector(from, CurrentRepeats(count, kBitsOf<T>), from_block, from_repeat, kRead);
  Reduce(to, from, count, to_repeat, from_block, from_repeat, 1);
}

template <class T>
inline void vcpadd(T* to, T* from, uint8_t count, uint16_t to_repeat, uint16_t from_block, uint16_t from_repeat) {
  tilecheck::device::Reduce(to, from, count, to_repeat, from_block, from_repeat, 128 / sizeof(T), 2);
}

template <class T, class Scalar>
inline void vector_dup(T* to, Scalar, uint8_t count, uint16_t to_block, uint16_t, uint16_t to_repeat, uint16_t) {
  using namespace tilecheck::device;
  TouchVector(to, CurrentRepeats(count, kBitsOf<T>), to_block, to_repeat, kWrite);
}

/// Depending on the mode, the second source is a vector or a mask of bits, so its length is not checked.
template <class T>
inline void vsel(T* to, T* a, const void*, uint8_t count, uint16_t to_block, uint16_t a_block, uint16_t,
                 uint16_t to_repeat, uint16_t a_repeat, uint16_t, uint8_t = 0) {
  tilecheck::device::OneSource(to, a, count, to_block, a_block, to_repeat, a_repeat);
}

/// Each repeat spreads eight elements over a block each, whatever the mask.
template <class T>
inline void vbrcb(T* to, T* from, uint16_t to_block, uint16_t to_repeat, uint8_t count) {
  using namespace tilecheck::device;
  tilecheck_touch(AddressIn(from), count * 8 * sizeof(T), kRead | kBlockAligned, kNoBuffer);
  TouchVector(to, Repeats{count, 256 / sizeof(T), 256 / sizeof(T)}, to_block, to_repeat, kWrite);
}

/// What it reads depends on values, and is not checked.
template <class T>
inline void vgather(T* to, const void*, uint32_t, uint16_t to_repeat, uint8_t count) {
  using namespace tilecheck::device;
  TouchVector(to, CurrentRepeats(count, kBitsOf<T>), 1, to_repeat, kWrite);
}

inline void get_cmpmask(void* to) {
  using namespace tilecheck::device;
  tilecheck_touch(AddressIn(to), 16, kWrite, kNoBuffer);
}
