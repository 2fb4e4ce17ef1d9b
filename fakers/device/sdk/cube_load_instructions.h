// The instructions that bring matrices into L1, and from there into the cube unit.
#pragma once

#include "fakers/device/common/cube.h"
#include "fakers/device/common/pipes.h"
#include "fakers/device/sdk/instruction_macros.h"

enum pad_t { PAD_NONE, PAD_MODE1, PAD_MODE2, PAD_MODE3, PAD_MODE4, PAD_MODE5, PAD_MODE6, PAD_MODE7, PAD_MODE8 };

enum addr_cal_mode_t { inc, dec };

namespace tilecheck::device {

/// These hold two elements in a byte.
template <>
inline constexpr uint64_t kElementBits<SmallFloat<4>> = 4;
template <>
inline constexpr uint64_t kElementBits<SmallFloat<5>> = 4;
template <>
inline constexpr uint64_t kElementBits<SmallFloat<6>> = 4;
template <>
inline constexpr uint64_t kElementBits<SmallFloat<7>> = 4;
/// The instructions for 4-bit integers take untyped pointers.
template <>
inline constexpr uint64_t kElementBits<void> = 4;

constexpr uint64_t BitsAt(uint64_t word, int first, int count) { return word >> first & ((uint64_t{1} << count) - 1); }

struct CubeLoadRegisters {
  uint64_t images[2];        ///< See Img2col::image.
  uint64_t img2col_repeats;  ///< See Img2col::repeats.
  uint64_t l1_boundary;
  /// For the 950's copy to NZ, in 16 bits each: the number of matrices, and the blocks from row to row, from block to
  /// block of a row, and from matrix to matrix.
  uint64_t nz_layout;
  int64_t global_column_stride;  ///< For the 950's load from global memory, in fractals.
};

inline CubeLoadRegisters cube_loads;

inline Place InL1(const void* address) { return {Memory::kL1, AddressIn(address)}; }
inline Place InGlobal(const void* address) { return {Memory::kGlobal, AddressIn(address)}; }

template <class T>
inline void CopyToNz(T* to, const void* from, uint64_t from_stride, uint16_t rows, uint32_t columns,
                     uint64_t from_matrix_stride, bool packs_rows, bool is_dn) {
  const uint64_t layout = cube_loads.nz_layout;
  const NzCopy copy{AddressIn(to),
                    AddressIn(from),
                    sizeof(T),
                    BitsAt(layout, 0, 16),
                    rows,
                    columns,
                    from_stride,
                    from_matrix_stride,
                    BitsAt(layout, 32, 16) * kBlockBytes,
                    BitsAt(layout, 16, 16) * kBlockBytes,
                    BitsAt(layout, 48, 16) * kBlockBytes,
                    is_dn,
                    packs_rows};
  tilecheck_cube_copy_to_nz(&copy);
}

}  // namespace tilecheck::device

inline void set_fmatrix(uint64_t image) { tilecheck::device::cube_loads.images[0] = image; }
inline void set_fmatrix_b(uint64_t image) { tilecheck::device::cube_loads.images[1] = image; }
inline void set_l3d_rpt(uint64_t repeats) { tilecheck::device::cube_loads.img2col_repeats = repeats; }
inline void set_l1_3d_size(uint64_t boundary) { tilecheck::device::cube_loads.l1_boundary = boundary; }
inline void set_mte2_nz_para(uint64_t layout) { tilecheck::device::cube_loads.nz_layout = layout; }
inline void set_mte2_src_para(uint64_t stride) {
  tilecheck::device::cube_loads.global_column_stride = static_cast<int32_t>(stride);
}

// Copies of rows.

inline void copy_gm_to_cbuf(void* to, const void* from, uint8_t, uint16_t rows, uint16_t row_blocks, uint16_t from_gap,
                            uint16_t to_gap, pad_t) {
  using namespace tilecheck::device;
  MoveBlocks(InL1(to), InGlobal(from), rows, row_blocks, from_gap, to_gap);
}

inline void copy_cbuf_to_gm(void* to, const void* from, uint8_t, uint16_t rows, uint16_t row_blocks, uint16_t from_gap,
                            uint16_t to_gap) {
  using namespace tilecheck::device;
  MoveBlocks(InGlobal(to), InL1(from), rows, row_blocks, from_gap, to_gap);
}

inline void copy_ubuf_to_cbuf(void* to, const void* from, uint8_t, uint16_t rows, uint16_t row_blocks,
                              uint16_t from_gap, uint16_t to_gap) {
  using namespace tilecheck::device;
  MoveBlocks(InL1(to), {Memory::kUb, AddressIn(from)}, rows, row_blocks, from_gap, to_gap);
}

inline void copy_cbuf_to_ubuf(void* to, const void* from, bool vector_core, uint16_t rows, uint16_t row_blocks,
                              uint16_t from_gap, uint16_t to_gap) {
  using namespace tilecheck::device;
  MoveBlocks({Memory::kUb, AddressIn(to), vector_core}, InL1(from), rows, row_blocks, from_gap, to_gap);
}

/// Rows that lie end to end are packed, and any others are padded to whole blocks.
template <class T>
inline void copy_gm_to_cbuf_align_v2(T* to, const void* from, uint8_t, uint32_t rows, uint32_t row_bytes, uint8_t left,
                                     uint8_t right, bool, uint8_t, uint64_t from_stride, uint32_t to_stride) {
  using namespace tilecheck::device;
  const uint64_t padded = to_stride == row_bytes ? row_bytes : RoundUpToBlock(row_bytes + (left + right) * sizeof(T));
  MoveRows({InL1(to), padded, rows, to_stride}, {InGlobal(from), row_bytes, rows, static_cast<int64_t>(from_stride)});
}

template <class T>
inline void copy_cbuf_to_bt(uint64_t to, const T* from, uint16_t widens, uint16_t rows, uint16_t length,
                            uint16_t from_gap, uint16_t to_gap) {
  using namespace tilecheck::device;
  MoveToBiasTable(to, AddressIn(from), widens != 0 || kElementBits<T> == 16, rows, length, from_gap, to_gap);
}

/// The bits above the lowest 16 of the address choose one of several buffers, of which the first is the largest.
inline void copy_cbuf_to_fbuf(void* to, const void* from, uint16_t rows, uint16_t length, uint16_t from_gap,
                              uint16_t to_gap) {
  using namespace tilecheck::device;
  const uint64_t unit = __NPU_ARCH__ == 3510 ? 2 * kBlockBytes : 4 * kBlockBytes;
  MoveRows(GappedRows({Memory::kFixpipeBuffer, AddressIn(to) & UINT16_MAX}, rows, length, to_gap, unit, unit),
           GappedRows(InL1(from), rows, length, from_gap, unit));
}

// Copies to NZ. The 910B has one for each width of element.

#define TILECHECK_ND_TO_NZ(suffix, element_bytes)                                                                \
  inline void copy_gm_to_cbuf_multi_nd2nz_##suffix(void* to, const void* from, uint8_t, uint16_t matrices,       \
                                                   uint16_t rows, uint16_t columns, uint16_t from_matrix_stride, \
                                                   uint16_t from_stride, uint16_t to_block_stride,               \
                                                   uint16_t to_row_stride, uint16_t to_matrix_stride) {          \
    using namespace tilecheck::device;                                                                           \
    CopyNdToNz(AddressIn(to), AddressIn(from), element_bytes, matrices, rows, columns, from_matrix_stride,       \
               from_stride, to_block_stride, to_row_stride, to_matrix_stride);                                   \
  }
TILECHECK_ND_TO_NZ(b8, 1)
TILECHECK_ND_TO_NZ(b16, 2)
TILECHECK_ND_TO_NZ(b32s, 4)

template <class T>
inline void copy_gm_to_cbuf_multi_nd2nz(T* to, const void* from, uint8_t, uint64_t from_stride, uint8_t, uint16_t rows,
                                        uint32_t columns, uint64_t from_matrix_stride, bool packs_rows) {
  tilecheck::device::CopyToNz(to, from, from_stride, rows, columns, from_matrix_stride, packs_rows, false);
}

template <class T>
inline void copy_gm_to_cbuf_multi_dn2nz(T* to, const void* from, uint8_t, uint64_t from_stride, uint8_t, uint16_t rows,
                                        uint32_t columns, uint64_t from_matrix_stride, bool packs_rows) {
  tilecheck::device::CopyToNz(to, from, from_stride, rows, columns, from_matrix_stride, packs_rows, true);
}

// Loads from global memory, fractal by fractal.

#define TILECHECK_GLOBAL_LOAD(name, memory)                                                                          \
  inline void name(void* to, const void* from, uint16_t first, uint8_t count, uint16_t from_stride, uint16_t to_gap, \
                   uint8_t, addr_cal_mode_t direction) {                                                             \
    using namespace tilecheck::device;                                                                               \
    LoadFractals({Memory::memory, AddressIn(to)}, InGlobal(from), first, count,                                      \
                 direction == dec ? -from_stride : from_stride, to_gap);                                             \
  }
TILECHECK_GLOBAL_LOAD(load_gm_to_cbuf, kL1)
TILECHECK_GLOBAL_LOAD(load_gm_to_ca, kL0A)
TILECHECK_GLOBAL_LOAD(load_gm_to_cb, kL0B)

inline void load_gm_to_cbuf_2dv2(void* to, const void* from, uint32_t first_row, uint32_t first_column,
                                 uint16_t to_stride, uint16_t rows, uint16_t columns, uint8_t, uint8_t, uint8_t) {
  using namespace tilecheck::device;
  LoadPart(InL1(to), InGlobal(from), 16,
           {first_row, first_column, rows, columns, cube_loads.global_column_stride, to_stride}, false);
}
template <class... Fields>
inline void load_gm_to_cbuf_2dv2_s4(Fields... fields) {
  load_gm_to_cbuf_2dv2(fields...);
}

// Loads from L1. L0A and L0B have the same ones.

#if __NPU_ARCH__ == 3510
#define TILECHECK_PLAIN_LOAD(name, memory)                                                                            \
  template <class T>                                                                                                  \
  inline void name(T* to, const void* from, uint16_t first_row, uint16_t first_column, uint8_t rows, uint8_t columns, \
                   int16_t from_stride, uint16_t to_stride, bool transposes) {                                        \
    using namespace tilecheck::device;                                                                                \
    LoadPart({Memory::memory, AddressIn(to)}, InL1(from), kElementBits<T>,                                            \
             {first_row, first_column, rows, columns, from_stride, to_stride}, transposes);                           \
  }                                                                                                                   \
  template <class T>                                                                                                  \
  inline void name(T* to, const void* from, uint64_t part, uint64_t strides, bool transposes) {                       \
    name(to, from, part, part >> 16, part >> 32, part >> 40, strides, strides >> 16, transposes);                     \
  }
#else
#define TILECHECK_PLAIN_LOAD(name, memory)                                                                           \
  inline void name(void* to, const void* from, uint16_t first, uint8_t count, uint16_t from_stride, uint16_t to_gap, \
                   uint8_t, bool, addr_cal_mode_t direction) {                                                       \
    using namespace tilecheck::device;                                                                               \
    LoadFractals({Memory::memory, AddressIn(to)}, InL1(from), first, count,                                          \
                 direction == dec ? -from_stride : from_stride, to_gap);                                             \
  }
#endif

#define TILECHECK_L0_LOADS(buffer, memory)                                                                            \
  TILECHECK_PLAIN_LOAD(load_cbuf_to_##buffer, memory)                                                                 \
  template <class... Fields>                                                                                          \
  inline void load_cbuf_to_##buffer##_s4(void* to, Fields... fields) {                                                \
    load_cbuf_to_##buffer(to, fields...);                                                                             \
  }                                                                                                                   \
  /* The 910B counts the source in squares. */                                                                        \
  template <class T>                                                                                                  \
  inline void load_cbuf_to_##buffer##_transpose(T* to, const void* from, uint16_t first, uint8_t count,               \
                                                uint16_t from_stride, uint16_t to_gap, bool backwards,                \
                                                uint16_t to_fractal_gap) {                                            \
    using namespace tilecheck::device;                                                                                \
    const int64_t square = FractalsOfASquare(kElementBits<T>);                                                        \
    LoadSquares({Memory::memory, AddressIn(to)}, AddressIn(from) + Fractals(first * square), kElementBits<T>, count,  \
                (backwards ? -square : square) * from_stride, 1, to_gap + 1, to_fractal_gap + 1);                     \
  }                                                                                                                   \
  template <class T>                                                                                                  \
  inline void load_cbuf_to_##buffer##_transpose(T* to, const void* from, uint16_t first, uint8_t count,               \
                                                uint16_t from_stride, uint16_t to_gap, bool backwards,                \
                                                uint16_t to_fractal_gap, uint16_t from_fractal_gap) {                 \
    using namespace tilecheck::device;                                                                                \
    LoadSquares({Memory::memory, AddressIn(to)}, AddressIn(from) + Fractals(first), kElementBits<T>, count,           \
                backwards ? -from_stride : from_stride, from_fractal_gap + 1, to_gap + 1, to_fractal_gap + 1);        \
  }                                                                                                                   \
  /* The scales of a matrix go to a memory of their own, which the model does not have. */                            \
  inline void load_cbuf_to_##buffer##_mx(uint64_t, const void* from, uint16_t first_row, uint16_t first_block,        \
                                         uint8_t rows, uint8_t blocks, uint16_t from_stride, uint16_t) {              \
    using namespace tilecheck::device;                                                                                \
    const uint64_t start = AddressIn(from) + (uint64_t{first_row} * from_stride + first_block) * kBlockBytes;         \
    const CubeRows scales{                                                                                            \
        {Memory::kL1, start}, blocks * kBlockBytes, rows, static_cast<int64_t>(from_stride * kBlockBytes)};           \
    tilecheck_cube_move(nullptr, &scales, false);                                                                     \
  }                                                                                                                   \
  template <class T>                                                                                                  \
  inline void img2colv2_cbuf_to_##buffer(                                                                             \
      T* to, const void* from, uint16_t k_count, uint16_t m_count, uint16_t k_start, uint16_t m_start,                \
      uint8_t stride_w, uint8_t stride_h, uint8_t filter_w, uint8_t filter_h, uint8_t dilation_w, uint8_t dilation_h, \
      bool is_wide, bool is_high, bool transposes, bool uses_second_image, uint16_t channels) {                       \
    using namespace tilecheck::device;                                                                                \
    const Img2col load{{Memory::memory, AddressIn(to)},                                                               \
                       AddressIn(from),                                                                               \
                       kElementBits<T>,                                                                               \
                       k_count,                                                                                       \
                       m_count,                                                                                       \
                       k_start,                                                                                       \
                       m_start,                                                                                       \
                       stride_w,                                                                                      \
                       stride_h,                                                                                      \
                       filter_w + 256U * is_wide,                                                                     \
                       filter_h + 256U * is_high,                                                                     \
                       dilation_w,                                                                                    \
                       dilation_h,                                                                                    \
                       channels,                                                                                      \
                       transposes,                                                                                    \
                       cube_loads.images[uses_second_image],                                                          \
                       cube_loads.img2col_repeats,                                                                    \
                       cube_loads.l1_boundary != 0};                                                                  \
    tilecheck_cube_img2col(&load);                                                                                    \
  }                                                                                                                   \
  template <class T>                                                                                                  \
  inline void img2colv2_cbuf_to_##buffer(T* to, const void* from, uint64_t part, uint64_t window) {                   \
    using tilecheck::device::BitsAt;                                                                                  \
    img2colv2_cbuf_to_##buffer(to, from, part, part >> 16, part >> 32, part >> 48, BitsAt(window, 0, 6),              \
                               BitsAt(window, 6, 6), window >> 12, window >> 20, window >> 28, window >> 36,          \
                               BitsAt(window, 44, 1), BitsAt(window, 45, 1), BitsAt(window, 46, 1),                   \
                               BitsAt(window, 47, 1), window >> 48);                                                  \
  }
TILECHECK_L0_LOADS(ca, kL0A)
TILECHECK_L0_LOADS(cb, kL0B)

template <class... Fields>
inline void load_cbuf_to_cb_transpose_s4(void* to, Fields... fields) {
  load_cbuf_to_cb_transpose(to, fields...);
}
template <class... Fields>
inline void img2colv2_cbuf_to_ca_s4(void* to, Fields... fields) {
  img2colv2_cbuf_to_ca(to, fields...);
}

/// The upper half of the source's address is that of the sparse matrix's indexes.
inline void load_cbuf_to_cb_sp(void* to, const void* from, uint16_t first, uint8_t count) {
  using namespace tilecheck::device;
  LoadFractals({Memory::kL0B, AddressIn(to)}, {Memory::kL1, AddressIn(from) & UINT32_MAX}, first, count, 1, 0);
}

// Fills. `shape` has the number of rows, their length and their gap in 15 bits each.

#define TILECHECK_CUBE_FILL(name, memory)                                                                         \
  template <class Value>                                                                                          \
  inline void name(void* to, uint64_t shape, Value value) {                                                       \
    using namespace tilecheck::device;                                                                            \
    FillRows({Memory::memory, AddressIn(to)}, BitsAt(shape, 0, 15), BitsAt(shape, 16, 15), BitsAt(shape, 32, 15), \
             ScalarBits(value));                                                                                  \
  }                                                                                                               \
  inline void name##_bf16(void* to, uint64_t shape, bfloat16_t value) { name(to, shape, value); }
TILECHECK_CUBE_FILL(create_cbuf_matrix, kL1)
TILECHECK_CUBE_FILL(create_ca_matrix, kL0A)
TILECHECK_CUBE_FILL(create_cb_matrix, kL0B)
