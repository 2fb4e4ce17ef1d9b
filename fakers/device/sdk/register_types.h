// The types of the 950's vector registers, and the constants that choose among the forms of its instructions.
#pragma once

#include "fakers/device/sdk/instruction_macros.h"

using hifloat8_t = tilecheck::device::SmallFloat<0>;
using float8_e4m3_t = tilecheck::device::SmallFloat<1>;
using float8_e5m2_t = tilecheck::device::SmallFloat<2>;
using float8_e8m0_t = tilecheck::device::SmallFloat<3>;
using float4_e2m1x2_t = tilecheck::device::SmallFloat<4>;
using float4_e1m2x2_t = tilecheck::device::SmallFloat<5>;
using int4x2_t = tilecheck::device::SmallFloat<6>;
using hifloat4x2_t = tilecheck::device::SmallFloat<7>;

// A data register holds no values, only where they came from and which of them are junk.
#define TILECHECK_DATA_REGISTER(type) \
  struct vector_##type {              \
    tilecheck::device::Lanes lanes;   \
  };
TILECHECK_EACH(TILECHECK_DATA_REGISTER, s8, u8, s16, u16, s32, u32, s64, u64)
TILECHECK_EACH(TILECHECK_DATA_REGISTER, f16, bf16, f32, hif8, f8e4m3, f8e5m2, f8e8m0, f4e2m1x2)
TILECHECK_EACH(TILECHECK_DATA_REGISTER, f4e1m2x2, s4x2)

/// The bytes that an unaligned access has left over.
struct vector_align {};
/// An offset that the hardware works out from the indexes of its loops, and that the model does not know.
struct vector_address {};

/// A mask. All that is known of it is how many of a register's leading bytes are sure to be active.
struct vector_bool {
  uint32_t active_bytes;
};

enum class Dist {
  DIST_NORM,
  DIST_BRC_B8,
  DIST_BRC_B16,
  DIST_BRC_B32,
  DIST_US_B8 = 6,
  DIST_US_B16,
  DIST_DS_B8,
  DIST_DS_B16,
  DIST_BDINTLV,
  DIST_DINTLV_B8,
  DIST_DINTLV_B16,
  DIST_UNPK_B8,
  DIST_UNPK_B16,
  DIST_BLK,
  DIST_E2B_B16,
  DIST_E2B_B32,
  DIST_UNPK_B32,
  DIST_DINTLV_B32,
  DIST_UNPK4_B8
};
enum class DistVST {
  DIST_NORM_B8,
  DIST_NORM_B16,
  DIST_NORM_B32,
  DIST_ONEPT_B8,
  DIST_ONEPT_B16,
  DIST_ONEPT_B32,
  DIST_PK_B16,
  DIST_PK_B32,
  DIST_INTLV_B8,
  DIST_INTLV_B16,
  DIST_PK_B64,
  DIST_INTLV_B32,
  DIST_PK4_B32
};
enum class Pat { ALL, VL1, VL2, VL3, VL4, VL8, VL16, VL32, VL64, VL128, M3, M4, H, Q, ALLF = 15 };
enum class Post { NO_POST_UPDATE_VALUE, POST_UPDATE_VALUE };
enum class HiloPart { Lower, Higher };
enum class Part { EVEN, ODD };
enum class Part_T { P0, P1, P2, P3 };
enum class Mode { UNKNOWN_VALUE, MERGING_VALUE, ZEROING_VALUE };
enum class Order { INC_ORDER_VALUE, DEC_ORDER_VALUE };
enum class Pos { LOWEST, HIGHEST };
enum class Bin { N0, N1 };
enum class Spr { SPR_AR_VALUE = 74 };
enum class StoreMode { NOSTORED, STORED };
enum class ROUND { R, A, F, C, Z, O, H };
enum class RoundingSaturation { RS_DISABLE_VALUE, RS_ENABLE_VALUE };
enum mem_bar_t { VV_ALL, VST_VLD, VLD_VST, VST_VST, VS_ALL, VST_LD, VLD_ST, VST_ST, SV_ALL, ST_VLD, LD_VST, ST_VST };

#define TILECHECK_CHOICE(name, value) inline constexpr std::integral_constant<decltype(value), value> name{};
#define TILECHECK_LOAD_FORM(name) TILECHECK_CHOICE(name, Dist::DIST_##name)
#define TILECHECK_STORE_FORM(name) TILECHECK_CHOICE(name, DistVST::DIST_##name)
#define TILECHECK_PATTERN(name) TILECHECK_CHOICE(PAT_##name, Pat::name)
#define TILECHECK_ROUNDING(name) TILECHECK_CHOICE(ROUND_##name, ROUND::name)
TILECHECK_EACH(TILECHECK_LOAD_FORM, NORM, BRC_B8, BRC_B16, BRC_B32, US_B8, US_B16, DS_B8, DS_B16)
TILECHECK_EACH(TILECHECK_LOAD_FORM, BDINTLV, DINTLV_B8, DINTLV_B16, DINTLV_B32, UNPK_B8, UNPK_B16, UNPK_B32, UNPK4_B8)
TILECHECK_EACH(TILECHECK_LOAD_FORM, BLK, E2B_B16, E2B_B32)
TILECHECK_EACH(TILECHECK_STORE_FORM, NORM_B8, NORM_B16, NORM_B32, ONEPT_B8, ONEPT_B16, ONEPT_B32, PK_B16, PK_B32)
TILECHECK_EACH(TILECHECK_STORE_FORM, PK_B64, PK4_B32, INTLV_B8, INTLV_B16, INTLV_B32)
TILECHECK_EACH(TILECHECK_PATTERN, ALL, VL1, VL2, VL3, VL4, VL8, VL16, VL32)
TILECHECK_EACH(TILECHECK_PATTERN, VL64, VL128, M3, M4, H, Q, ALLF)
TILECHECK_EACH(TILECHECK_ROUNDING, R, A, F, C, Z, O, H)
TILECHECK_CHOICE(POST_UPDATE, Post::POST_UPDATE_VALUE)
TILECHECK_CHOICE(NO_POST_UPDATE, Post::NO_POST_UPDATE_VALUE)
TILECHECK_CHOICE(LOWER, HiloPart::Lower)
TILECHECK_CHOICE(HIGHER, HiloPart::Higher)
TILECHECK_CHOICE(PART_EVEN, Part::EVEN)
TILECHECK_CHOICE(PART_ODD, Part::ODD)
TILECHECK_CHOICE(PART_P0, Part_T::P0)
TILECHECK_CHOICE(PART_P1, Part_T::P1)
TILECHECK_CHOICE(PART_P2, Part_T::P2)
TILECHECK_CHOICE(PART_P3, Part_T::P3)
TILECHECK_CHOICE(MODE_UNKNOWN, Mode::UNKNOWN_VALUE)
TILECHECK_CHOICE(MODE_MERGING, Mode::MERGING_VALUE)
TILECHECK_CHOICE(MODE_ZEROING, Mode::ZEROING_VALUE)
TILECHECK_CHOICE(INC_ORDER, Order::INC_ORDER_VALUE)
TILECHECK_CHOICE(DEC_ORDER, Order::DEC_ORDER_VALUE)
TILECHECK_CHOICE(POS_LOWEST, Pos::LOWEST)
TILECHECK_CHOICE(POS_HIGHEST, Pos::HIGHEST)
TILECHECK_CHOICE(RS_DISABLE, RoundingSaturation::RS_DISABLE_VALUE)
TILECHECK_CHOICE(RS_ENABLE, RoundingSaturation::RS_ENABLE_VALUE)
TILECHECK_CHOICE(SPR_AR, Spr::SPR_AR_VALUE)
TILECHECK_CHOICE(MODE_STORED, StoreMode::STORED)
TILECHECK_CHOICE(MODE_NO_STORED, StoreMode::NOSTORED)
