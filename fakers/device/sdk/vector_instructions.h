// The vector instructions of the 910B and the 910_93, which work from the UB to the UB. They only name their
// operands: fakers/device/machine/vector_unit.h has their meaning.
#pragma once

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
constexpr uint32_t kBitsOf = std::is_void_v<T> ? 4 : 8 * sizeof(std::conditional_t<std::is_void_v<T>, char, T>);

template <class T>
inline VectorOperand OperandAt(T* address, uint16_t block_stride, uint16_t repeat_stride) {
  return {AddressIn(address), kNoBuffer, kBitsOf<T>, block_stride, repeat_stride};
}

inline VectorOperand BitsAt(uint64_t address) { return {address, kNoBuffer, 1}; }

inline void Repeat(VectorOperation operation, uint8_t count, VectorOperand to, VectorOperand a, VectorOperand b = {},
                   uint32_t group = 1) {
  const VectorCall call{operation, false, group, count, 0, to, {a, b}};
  tilecheck_vector(&call);
}

template <VectorOperation kOperation = VectorOperation::kMap, class To, class From>
inline void OneSource(To* to, From* from, uint8_t count, uint16_t to_block, uint16_t from_block, uint16_t to_repeat,
                      uint16_t from_repeat, bool = false, bool = false) {
  Repeat(kOperation, count, OperandAt(to, to_block, to_repeat), OperandAt(from, from_block, from_repeat));
}

template <VectorOperation kOperation = VectorOperation::kMap, class To, class From, class Scalar, class... Strides>
inline void SourceAndScalar(To* to, From* from, Scalar, Strides... strides) {
  OneSource<kOperation>(to, from, strides...);
}

template <VectorOperation kOperation = VectorOperation::kMap, class To, class A, class B>
inline void TwoSources(To* to, A* a, B* b, uint8_t count, uint16_t to_block, uint16_t a_block, uint16_t b_block,
                       uint16_t to_repeat, uint16_t a_repeat, uint16_t b_repeat, bool = false) {
  Repeat(kOperation, count, OperandAt(to, to_block, to_repeat), OperandAt(a, a_block, a_repeat),
         OperandAt(b, b_block, b_repeat));
}

template <class T, class Scalar>
inline void CompareWithScalar(void* to, T* from, Scalar, uint8_t count, uint16_t, uint16_t from_block, uint16_t,
                              uint16_t from_repeat) {
  Repeat(VectorOperation::kCompare, count, BitsAt(AddressIn(to)), OperandAt(from, from_block, from_repeat));
}

template <class T>
inline void CompareVectors(void* to, T* a, T* b, uint8_t count, uint16_t, uint16_t a_block, uint16_t b_block, uint16_t,
                           uint16_t a_repeat, uint16_t b_repeat) {
  Repeat(VectorOperation::kCompare, count, BitsAt(AddressIn(to)), OperandAt(a, a_block, a_repeat),
         OperandAt(b, b_block, b_repeat));
}

/// The result goes to a register.
template <class T>
inline void CompareIntoRegister(T* a, T* b, uint8_t count, uint16_t, uint16_t a_block, uint16_t b_block, uint16_t,
                                uint16_t a_repeat, uint16_t b_repeat) {
  Repeat(VectorOperation::kCompare, count, {}, OperandAt(a, a_block, a_repeat), OperandAt(b, b_block, b_repeat));
}

template <class T>
inline void Reduce(VectorOperation operation, uint32_t group, T* to, T* from, uint8_t count, uint16_t to_repeat,
                   uint16_t from_block, uint16_t from_repeat) {
  Repeat(operation, count, OperandAt(to, 1, to_repeat), OperandAt(from, from_block, from_repeat), {}, group);
}

template <class T, class... Strides>
inline void ReduceBlocks(T* to, T* from, uint8_t count, Strides... strides) {
  Reduce(VectorOperation::kReduceGroups, kBlockBytes / sizeof(T), to, from, count, strides...);
}

template <class T>
inline void ReduceToExtreme(T* to, T* from, uint8_t count, uint16_t to_repeat, uint16_t from_block,
                            uint16_t from_repeat, Order_t order) {
  const uint32_t results = order == ONLY_VALUE ? 1 : order == ONLY_INDEX ? sizeof(uint32_t) / sizeof(T) : 2;
  Reduce(VectorOperation::kReduceRepeats, results, to, from, count, to_repeat, from_block, from_repeat);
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
#define TILECHECK_ACCUMULATION(name) \
  TILECHECK_INSTRUCTION(name, TwoSources<tilecheck::device::VectorOperation::kAccumulate>)
#define TILECHECK_BITWISE(name) TILECHECK_INSTRUCTION(name, TwoSources<tilecheck::device::VectorOperation::kBlend>)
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
TILECHECK_EACH(TILECHECK_SOURCE_AND_SCALAR, vadds, vlrelu, vmaxs, vmins, vmuls, vshl, vshr)
TILECHECK_EACH(TILECHECK_TWO_SOURCES, vadd, vaddrelu, vdiv, vmax, vmin)
TILECHECK_EACH(TILECHECK_TWO_SOURCES, vmul, vsub, vsubrelu, vaddreluconv_f162s8, vaddreluconv_f322f16,
               vaddreluconv_s162s8)
TILECHECK_EACH(TILECHECK_TWO_SOURCES, vmulconv_f162s8, vmulconv_f162u8, vsubreluconv_f162s8, vsubreluconv_f322f16,
               vsubreluconv_s162s8)
TILECHECK_EACH(TILECHECK_COMPARISON, eq, ge, gt, le, lt, ne)
TILECHECK_EACH(TILECHECK_IRREGULAR, vconv_deqs162b8h, vconv_deqs162b8l, vconv_vdeqs162b8h, vconv_vdeqs162b8l, vgatherb,
               vreducev2)
TILECHECK_EACH(TILECHECK_ACCUMULATION, vmadd, vmaddrelu, vmla)
TILECHECK_EACH(TILECHECK_BITWISE, vand, vor)
TILECHECK_INSTRUCTION(vaxpy, SourceAndScalar<tilecheck::device::VectorOperation::kAccumulate>)
TILECHECK_INSTRUCTION(vcopy, OneSource<tilecheck::device::VectorOperation::kCopy>)
TILECHECK_INSTRUCTION(vcgadd, ReduceBlocks)
TILECHECK_INSTRUCTION(vcgmax, ReduceBlocks)
TILECHECK_INSTRUCTION(vcgmin, ReduceBlocks)
TILECHECK_INSTRUCTION(vcmax, ReduceToExtreme)
TILECHECK_INSTRUCTION(vcmin, ReduceToExtreme)

template <class T>
inline void vcadd(T* to, T* from, uint8_t count, uint16_t to_repeat, uint16_t from_block, uint16_t from_repeat,
                  bool into_register) {
  using namespace tilecheck::device;
  if (into_register) return Repeat(VectorOperation::kReduceAll, count, {}, OperandAt(from, from_block, from_repeat));
  Reduce(VectorOperation::kReduceRepeats, 1, to, from, count, to_repeat, from_block, from_repeat);
}

template <class T>
inline void vcpadd(T* to, T* from, uint8_t count, uint16_t to_repeat, uint16_t from_block, uint16_t from_repeat) {
  using namespace tilecheck::device;
  Reduce(VectorOperation::kReduceGroups, 2, to, from, count, to_repeat, from_block, from_repeat);
}

template <class T, class Scalar>
inline void vector_dup(T* to, Scalar value, uint8_t count, uint16_t to_block, uint16_t, uint16_t to_repeat, uint16_t) {
  using namespace tilecheck::device;
  VectorCall call{VectorOperation::kFill, false, 1, count, ScalarBits(value), OperandAt(to, to_block, to_repeat)};
  call.constant_is_real = std::is_same_v<T, Scalar> && RealBytesOf(value) != 0;
  tilecheck_vector(&call);
}

/// In mode 0 the choices are in a register. In mode 1 they are the second source, and a scalar takes its place. In
/// mode 2 that register holds their address.
template <class T>
inline void vsel(T* to, T* a, const void* b, uint8_t count, uint16_t to_block, uint16_t a_block, uint16_t b_block,
                 uint16_t to_repeat, uint16_t a_repeat, uint16_t b_repeat, uint8_t mode = 0) {
  using namespace tilecheck::device;
  VectorCall call{VectorOperation::kBlend, false, 1, count, 0, OperandAt(to, to_block, to_repeat)};
  call.from[0] = OperandAt(a, a_block, a_repeat);
  if (mode != 1) call.from[1] = OperandAt(static_cast<const T*>(b), b_block, b_repeat);
  if (mode != 0) call.choices = BitsAt(mode == 1 ? AddressIn(b) : kInCompareMask);
  tilecheck_vector(&call);
}

template <class T>
inline void vbrcb(T* to, T* from, uint16_t to_block, uint16_t to_repeat, uint8_t count) {
  using namespace tilecheck::device;
  Repeat(VectorOperation::kSpread, count, OperandAt(to, to_block, to_repeat), OperandAt(from, 1, 1));
}

/// What it reads depends on values, and is not checked.
template <class T>
inline void vgather(T* to, const void*, uint32_t, uint16_t to_repeat, uint8_t count) {
  using namespace tilecheck::device;
  Repeat(VectorOperation::kGather, count, OperandAt(to, 1, to_repeat), {});
}

inline void set_cmpmask(const void* from) { tilecheck_set_compare_mask(tilecheck::device::AddressIn(from)); }
inline void get_cmpmask(void* to) { tilecheck::device::Rearrange({tilecheck::device::AddressIn(to), 16}, {}); }
