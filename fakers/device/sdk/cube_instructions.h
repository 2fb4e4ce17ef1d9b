// The cube unit is not modelled. Its names exist so that the SDK compiles.
#pragma once

#include "fakers/device/common/pipes.h"
#include "fakers/device/sdk/instruction_macros.h"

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
enum pad_t { PAD_NONE, PAD_MODE1, PAD_MODE2, PAD_MODE3, PAD_MODE4, PAD_MODE5, PAD_MODE6, PAD_MODE7, PAD_MODE8 };

TILECHECK_EACH(TILECHECK_CUBE, broadcast_ub_to_cc, copy_cbuf_to_bt, copy_cbuf_to_fbuf, copy_cbuf_to_gm,
               copy_cbuf_to_ubuf, copy_gm_to_cbuf, copy_gm_to_cbuf_align_v2, copy_gm_to_cbuf_multi_dn2nz)
TILECHECK_EACH(TILECHECK_CUBE, copy_gm_to_cbuf_multi_nd2nz, copy_gm_to_cbuf_multi_nd2nz_b16,
               copy_gm_to_cbuf_multi_nd2nz_b32s, copy_gm_to_cbuf_multi_nd2nz_b8, copy_matrix_cbuf_to_cc,
               copy_matrix_cc_to_cbuf, copy_matrix_cc_to_gm, copy_matrix_cc_to_ub)
TILECHECK_EACH(TILECHECK_CUBE, copy_ubuf_to_cbuf, create_ca_matrix, create_ca_matrix_bf16, create_cb_matrix,
               create_cb_matrix_bf16, create_cbuf_matrix, create_cbuf_matrix_bf16, hset_flag)
TILECHECK_EACH(TILECHECK_CUBE, hwait_flag, img2colv2_cbuf_to_ca, img2colv2_cbuf_to_ca_s4, img2colv2_cbuf_to_cb,
               load_cbuf_to_ca, load_cbuf_to_ca_mx, load_cbuf_to_ca_s4, load_cbuf_to_ca_transpose)
TILECHECK_EACH(TILECHECK_CUBE, load_cbuf_to_cb, load_cbuf_to_cb_mx, load_cbuf_to_cb_s4, load_cbuf_to_cb_sp,
               load_cbuf_to_cb_transpose, load_cbuf_to_cb_transpose_s4, load_gm_to_ca, load_gm_to_cb)
TILECHECK_EACH(TILECHECK_CUBE, load_gm_to_cbuf, load_gm_to_cbuf_2dv2, load_gm_to_cbuf_2dv2_s4, load_image_to_cbuf, mad,
               mad_mx, mad_s4, mad_sp)

/// The 950's flags between a cube core and its vector cores.
inline void set_intra_block(pipe_t, uint64_t flag) {
  tilecheck_set_core_flag(tilecheck::device::FlagScope::kCubeAndVectorCores, flag);
}
inline void wait_intra_block(pipe_t pipe, uint64_t flag) { set_intra_block(pipe, flag); }

// These only set its registers.
TILECHECK_EACH(TILECHECK_NO_MEMORY, set_aipp_spr_0, set_aipp_spr_1, set_aipp_spr_2, set_aipp_spr_3, set_aipp_spr_4,
               set_aipp_spr_5, set_aipp_spr_6, set_aipp_spr_7)
TILECHECK_EACH(TILECHECK_NO_MEMORY, set_aipp_spr_10, set_aipp_spr_11, set_aipp_spr_12, set_aipp_spr_13, set_aipp_spr_14,
               set_aipp_spr_15, set_aipp_spr_16, set_aipp_spr_17)
TILECHECK_EACH(TILECHECK_NO_MEMORY, set_aipp_spr_22, set_aipp_spr_23, set_aipp_spr_24)
TILECHECK_EACH(TILECHECK_NO_MEMORY, set_aipp_spr_8, set_aipp_spr_9, set_aipp_spr_18, set_aipp_spr_19, set_aipp_spr_20,
               set_aipp_spr_21, set_channel_para, set_fmatrix)
TILECHECK_EACH(TILECHECK_NO_MEMORY, set_fmatrix_b, set_fpc, set_l1_3d_size, set_l3d_rpt, set_loop3_para,
               set_mte2_nz_para, set_mte2_src_para, set_nd_para)
TILECHECK_EACH(TILECHECK_NO_MEMORY, set_padding, set_quant_pre)
