// The cube core's multiplication and its fixpipe, and the flags that tie it to its vector cores.
#pragma once

#include "fakers/device/sdk/cube_load_instructions.h"

enum QuantMode_t {
  NoQuant,
  F322F16,
  VQF322HIF8_PRE,
  QF322HIF8_PRE,
  VQF322HIF8_PRE_HYBRID,
  QF322HIF8_PRE_HYBRID,
  VREQ8 = 8,
  REQ8,
  VDEQF16,
  DEQF16,
  VQF322FP8_PRE,
  QF322FP8_PRE,
  VQF322F32_PRE,
  QF322F32_PRE,
  F322BF16,
  VQF322B8_PRE = 23,
  QF322B8_PRE,
  VQF322F16_PRE = 33,
  QF322F16_PRE = 32,
  VQF322BF16_PRE = 35,
  QF322BF16_PRE = 34,
  VQS322BF16_PRE = 36,
  QS322BF16_PRE
};
enum class QuantMode_post { NoConv };

namespace tilecheck::device {

/// The upper half of the product's address is that of the bias.
inline Multiplication MultiplicationAt(const void* product, const void* left, const void* right, uint64_t element_bits,
                                       uint16_t m, uint16_t k, uint16_t n, uint8_t unit_flag, bool layout_flag,
                                       bool adds_bias, bool starts_at_zero) {
  return MultiplicationOf(AddressIn(product) & UINT32_MAX, AddressIn(left), AddressIn(right), AddressIn(product) >> 32,
                          element_bits, m, k, n, unit_flag, layout_flag, adds_bias, starts_at_zero);
}

inline void Multiply(const Multiplication& multiplication) { tilecheck_cube_multiply(&multiplication); }

inline uint64_t fixpipe_matrices = 1;

template <class T>
inline void RunFixpipe(Place to, const void* from, uint16_t n, uint16_t m, uint32_t to_stride, uint16_t from_stride,
                       uint8_t unit_flag, bool splits_channels, bool is_nd, bool is_dn = false, uint8_t split = 0) {
  const FixpipeCopy copy{to,
                         AddressIn(from),
                         kElementBits<T>,
                         m,
                         n,
                         to_stride,
                         from_stride,
                         is_nd   ? ResultLayout::kNd
                         : is_dn ? ResultLayout::kDn
                                 : ResultLayout::kNz,
                         splits_channels,
                         unit_flag != 0,
                         fixpipe_matrices,
                         static_cast<ResultSplit>(split)};
  tilecheck_cube_fixpipe(&copy);
}

}  // namespace tilecheck::device

template <class Left>
inline void mad(void* product, const Left* left, const void* right, uint16_t m, uint16_t k, uint16_t n,
                uint8_t unit_flag, bool layout_flag, bool adds_bias, bool starts_at_zero) {
  using namespace tilecheck::device;
  Multiply(MultiplicationAt(product, left, right, kElementBits<Left>, m, k, n, unit_flag, layout_flag, adds_bias,
                            starts_at_zero));
}

template <class Left>
inline void mad(void* product, const Left* left, const void* right, uint64_t bias, uint16_t m, uint16_t k, uint16_t n,
                uint8_t unit_flag, bool layout_flag, bool adds_bias, bool starts_at_zero) {
  mad(static_cast<uint8_t*>(product) + (bias << 32), left, right, m, k, n, unit_flag, layout_flag, adds_bias,
      starts_at_zero);
}

/// The same fields in one word.
template <class Left>
inline void mad(void* product, const Left* left, const void* right, uint64_t fields) {
  using tilecheck::device::BitsAt;
  mad(product, left, right, BitsAt(fields, 0, 12), BitsAt(fields, 12, 12), BitsAt(fields, 24, 12),
      BitsAt(fields, 55, 2), BitsAt(fields, 61, 1), BitsAt(fields, 62, 1), BitsAt(fields, 63, 1));
}

/// The scales of these matrices lie in memories of their own, which the model does not have.
template <class... Fields>
inline void mad_mx(Fields... fields) {
  mad(fields...);
}

inline void mad_s4(void* product, const void* left, const void* right, uint16_t m, uint16_t k, uint16_t n,
                   uint8_t unit_flag, bool layout_flag, bool adds_bias, bool starts_at_zero) {
  using namespace tilecheck::device;
  Multiply(MultiplicationAt(product, left, right, 4, m, k, n, unit_flag, layout_flag, adds_bias, starts_at_zero));
}

inline void mad_sp(void* product, const void* left, const void* right, uint16_t m, uint16_t k, uint16_t n,
                   uint8_t unit_flag, bool adds_bias, bool starts_at_zero) {
  using namespace tilecheck::device;
  Multiplication sparse =
      MultiplicationAt(product, left, right, 8, m, k, n, unit_flag, false, adds_bias, starts_at_zero);
  sparse.right_is_sparse = true;
  Multiply(sparse);
}

inline void set_nd_para(uint64_t matrices) { tilecheck::device::fixpipe_matrices = matrices; }
inline void set_loop3_para(uint64_t matrices) { tilecheck::device::fixpipe_matrices = matrices; }

// The fields without a name choose how values are converted. The first form is the 910B's, and the second the 950's.
#define TILECHECK_FIXPIPE(name, memory)                                                                                \
  template <class T>                                                                                                   \
  inline void name(T* to, const void* from, uint8_t, uint16_t n, uint16_t m, uint32_t to_stride, uint16_t from_stride, \
                   uint8_t unit_flag, uint64_t, uint8_t, bool splits_channels, bool is_nd) {                           \
    using namespace tilecheck::device;                                                                                 \
    RunFixpipe<T>({Memory::memory, AddressIn(to)}, from, n, m, to_stride, from_stride, unit_flag, splits_channels,     \
                  is_nd);                                                                                              \
  }                                                                                                                    \
  template <class T>                                                                                                   \
  inline void name(T* to, const void* from, uint8_t, uint16_t n, uint16_t m, uint32_t to_stride, uint16_t from_stride, \
                   uint8_t, uint8_t, uint8_t unit_flag, uint64_t, uint8_t, bool splits_channels, bool is_nd, uint64_t, \
                   uint8_t, bool, bool, uint8_t, bool, bool, bool, bool, bool, bool is_dn) {                           \
    using namespace tilecheck::device;                                                                                 \
    RunFixpipe<T>({Memory::memory, AddressIn(to)}, from, n, m, to_stride, from_stride, unit_flag, splits_channels,     \
                  is_nd, is_dn);                                                                                       \
  }
TILECHECK_FIXPIPE(copy_matrix_cc_to_gm, kGlobal)
TILECHECK_FIXPIPE(copy_matrix_cc_to_cbuf, kL1)

template <class T>
inline void copy_matrix_cc_to_ub(T* to, const void* from, uint8_t, uint16_t n, uint16_t m, uint32_t to_stride,
                                 uint16_t from_stride, uint8_t split, bool vector_core, uint8_t, uint8_t unit_flag,
                                 uint64_t, uint8_t, bool splits_channels, bool is_nd, uint64_t, uint8_t, bool, bool,
                                 uint8_t, bool, bool, bool, bool, bool, bool is_dn) {
  using namespace tilecheck::device;
  RunFixpipe<T>({Memory::kUb, AddressIn(to), vector_core}, from, n, m, to_stride, from_stride, unit_flag,
                splits_channels, is_nd, is_dn, split);
}

/// The hardware ties these flags to the next instruction of each pipe.
template <class... Fields>
inline void hwait_flag(pipe_t from, pipe_t to, Fields...) {
  tilecheck_cube_hand_over(tilecheck::device::PipeOf(from), tilecheck::device::PipeOf(to));
}
TILECHECK_NO_MEMORY(hset_flag)

/// The 950's flags between a cube core and one of its vector cores.
inline void set_intra_block(pipe_t, uint64_t flag) {
  tilecheck_set_core_flag(tilecheck::device::FlagScope::kOnePartner, flag);
}
inline void wait_intra_block(pipe_t pipe, uint64_t flag) {
  tilecheck_wait_core_flag(tilecheck::device::FlagScope::kOnePartner, flag, tilecheck::device::PipeOf(pipe));
}

TILECHECK_EACH(TILECHECK_UNMODELLED, broadcast_ub_to_cc, copy_matrix_cbuf_to_cc, load_image_to_cbuf)

// These set registers that change values, and no address.
TILECHECK_EACH(TILECHECK_NO_MEMORY, set_aipp_spr_0, set_aipp_spr_1, set_aipp_spr_2, set_aipp_spr_3, set_aipp_spr_4,
               set_aipp_spr_5, set_aipp_spr_6, set_aipp_spr_7)
TILECHECK_EACH(TILECHECK_NO_MEMORY, set_aipp_spr_10, set_aipp_spr_11, set_aipp_spr_12, set_aipp_spr_13, set_aipp_spr_14,
               set_aipp_spr_15, set_aipp_spr_16, set_aipp_spr_17)
TILECHECK_EACH(TILECHECK_NO_MEMORY, set_aipp_spr_22, set_aipp_spr_23, set_aipp_spr_24)
TILECHECK_EACH(TILECHECK_NO_MEMORY, set_aipp_spr_8, set_aipp_spr_9, set_aipp_spr_18, set_aipp_spr_19, set_aipp_spr_20,
               set_aipp_spr_21)
TILECHECK_EACH(TILECHECK_NO_MEMORY, set_channel_para, set_fpc, set_padding, set_quant_pre)
